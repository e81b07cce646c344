package io.sparkudf.behaviour;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Writes queries that nest calls everywhere, from a grammar. To cover another function, give it a
 * twin in {@link TwinFunctions}, and add its forms here.
 */
final class RandomQueries {
  /** A name in angle brackets is a hole, for one of that name's forms. */
  private static final Pattern HOLE = Pattern.compile("<([a-z]+)>");

  private static final int DEPTH = 3;

  /** Every {@code <table>} has the columns of {@link RandomTables}, and no id twice. */
  private static final Map<String, Forms> GRAMMAR =
      Map.ofEntries(
          Map.entry(
              "query",
              Forms.of(
                  """
                  SELECT id, <n>, <n> FROM <table> WHERE <test>
                  SELECT id, <n> FROM <table> WHERE <test> AND <test> AND <test>
                  SELECT * FROM (SELECT id, <n> AS y, <n> AS z FROM <table> WHERE <test>) WHERE y > 3 AND z IS NOT NULL
                  SELECT * FROM (SELECT id, a, <n> AS y FROM <table>) WHERE a > y OR y IN (1, 2, 3)
                  SELECT * FROM (SELECT *, <n> AS y, <n> AS z FROM <table>) WHERE y > 3 AND z < 90 AND <test>
                  SELECT id, <field>, <field> FROM <table>
                  SELECT y, r.id FROM (SELECT <n> AS y FROM <table> WHERE <test>) JOIN range(30) r ON y = r.id
                  SELECT r, <n> FROM (SELECT id AS r FROM range(30)) LEFT JOIN <table> ON r = id AND <test>
                  SELECT id, y, <n> FROM t JOIN (SELECT id AS k, <n> AS y FROM <table> WHERE id < 2 AND <test>) ON part = k
                  SELECT id, k FROM <table> JOIN (SELECT b AS j FROM t) ON a = j \
                  JOIN (SELECT id AS k FROM t WHERE a > 20) ON <n> = k
                  SELECT <n> AS k, <aggregate>, count(*) FROM <table> WHERE <test> GROUP BY k
                  SELECT <aggregate>, <aggregate> FROM <table> WHERE <test> AND <test>
                  SELECT <aggregate> FROM <table>
                  SELECT <n>, <n>, <aggregate> FROM <table> WHERE <test> AND <test> GROUP BY a, b, id, part, s
                  SELECT <constant> AS c, id FROM <table> GROUP BY id HAVING shifted(<constant>, id) > 9
                  SELECT * FROM (SELECT <n> AS y FROM (SELECT DISTINCT a, b, id, part, s FROM <table>)) WHERE y > 3
                  SELECT id, sum(<n>) OVER (PARTITION BY <n> ORDER BY id) FROM <table> WHERE <test>
                  SELECT id, <n> FROM <table> WHERE <test> ORDER BY <n>, id LIMIT 5
                  SELECT id, filter(transform(array(a, <n>), x -> scramble(x) + <n>), x -> scatter(x) > 2) FROM <table> WHERE <test>
                  SELECT <n> FROM <table> WHERE <test> AND id IN (SELECT <n> FROM <table> WHERE <test>)
                  """)),
          Map.entry(
              "reshaping",
              Forms.of(
                  """
                  SELECT explode(array(<key>, <key>)) FROM <source> GROUP BY <grouping>
                  SELECT inline(array(struct(<key>, <key>))) FROM <source> GROUP BY <grouping>
                  SELECT transform(array(<key>), e -> e + <key>), count(*) FROM <source> GROUP BY <grouping>
                  SELECT transform_values(map(1, <key>), (k, v) -> increment(v))[1] FROM <source> GROUP BY <grouping>
                  SELECT id, a, count(*) FROM <source> GROUP BY <grouping> HAVING exists(array(<key>), e -> e IS NULL)
                  SELECT name, strictCode(v) FROM (SELECT struct(id AS x, a AS y) AS u, struct(<n> AS x, id AS y) AS w \
                  FROM strict) UNPIVOT (v FOR name IN (u, w))
                  SELECT name, elementSum(v) FROM (SELECT array(id) AS u, array(<n>) AS w FROM strict) UNPIVOT (v FOR name IN (u, w))
                  SELECT id, <key>, <key> FROM joined
                  SELECT id, e, increment(e) FROM <source> LATERAL VIEW OUTER explode(<list>) AS e WHERE <test>
                  SELECT id, aggregate(<list>, id, (total, e) -> increment(total + e) + <n>) FROM <source>
                  SELECT mode(list) FROM (SELECT /*+ COALESCE(1) */ <list> AS list FROM strict)
                  SELECT part, mode(coalesce(lowBits(a), array())), mode(IF(id % 3 > 0, lowBits(<n> % 2), array(0L))) \
                  FROM (SELECT /*+ COALESCE(1) */ * FROM t) GROUP BY part
                  SELECT sort_array(collect_set(<list>)) FROM <source> GROUP BY part
                  SELECT id, <list> = <list>, array_distinct(array(<list>, <list>)) FROM <source>
                  SELECT id, bump(bytesOf(<n>)) FROM <source>
                  SELECT id, bump(bytesOf(a)) FROM <source> WHERE bump(bytesOf(a)) > <n> AND length(bytesOf(a)) > 0
                  """)),
          Map.entry(
              "purity",
              Forms.of(
                  """
                  SELECT id, <pure>, <pure> FROM <table> WHERE <pure> > 3 AND <test> AND a > 5
                  SELECT id FROM <table> WHERE <test> AND <pure> < 30 AND b < 30 AND <pure> > 1 AND part = 1
                  SELECT id, <pure> FROM <source> WHERE scramble(a) > 9 AND id div nullif(part, 0) > 2 AND b > 3
                  SELECT id, <pure> FROM <table> WHERE a = halve(<small>) OR id > halve(halve(<small>))
                  SELECT <pure> AS k, sum(<pure>) FROM <source> WHERE <pure> > 2 AND id > 4 GROUP BY k
                  SELECT id, transform(array(a, <pure>), x -> halve(x) + <pure>) FROM <source>
                  SELECT id, quotient(0L) FROM <table> WHERE id < 0
                  """)),
          Map.entry(
              "pure",
              new Forms(
                  """
                  halve(a)
                  halve(part)
                  halve(<small>)
                  quotient(<small> + 1)
                  """,
                  """
                  halve(<n>)
                  halve(<pure>)
                  scramble(<pure>)
                  (<pure> + halve(<small>))
                  IF(part = 0, <pure>, quotient(part))
                  IF(id < 0, quotient(0L), <pure>)
                  CASE WHEN a % 3 > 0 THEN quotient(a % 3) WHEN id < 0 THEN quotient(halve(1L)) END
                  coalesce(id, quotient(0L))
                  """)),
          Map.entry(
              "small",
              Forms.of(
                  """
                  0L
                  14L
                  20L + 20
                  nullif(14L, 0)
                  """)),
          Map.entry(
              "recursion",
              Forms.of(
                  """
                  WITH RECURSIVE r(id, a, xs) AS (SELECT 0L, 1L, array(1L) UNION ALL \
                  SELECT id + 1, <key> % 50, array(nullif(id, 1), a) FROM r WHERE id < 2) SELECT elementSum(xs), <key> FROM r
                  """)),
          Map.entry(
              "source",
              Forms.of(
                  """
                  strict
                  strict
                  local
                  t
                  """)),
          Map.entry(
              "grouping",
              Forms.of(
                  """
                  ROLLUP(id, a)
                  CUBE(a, id)
                  a, ROLLUP(id)
                  """)),
          Map.entry(
              "key",
              new Forms(
                  """
                  increment(id)
                  increment(a)
                  """,
                  """
                  increment(id)
                  increment(a)
                  increment(<key>)
                  scramble(<key>)
                  elementSum(array(a, <key>))
                  """)),
          Map.entry(
              "list",
              Forms.of(
                  """
                  lowBits(<n>)
                  coalesce(lowBits(<n>), array())
                  IF(<test>, lowBits(<n>), array(0L))
                  IF(id % 2 = 0, lowBits(a % 2), array())
                  """)),
          Map.entry(
              "join",
              Forms.of(
                  """
                  SELECT id, <field>, <n> FROM l JOIN (SELECT id AS k FROM r) ON id = k
                  SELECT id, <n>, y FROM l JOIN (SELECT id AS k, <n> AS y FROM r WHERE <test>) ON id = k AND <test>
                  SELECT id, k, <field> FROM l JOIN (SELECT id AS k FROM r) ON <n> = k
                  SELECT * FROM (SELECT id, <n> AS y FROM l) JOIN (SELECT id, <n> AS z FROM r) USING (id) WHERE y > 3 AND z > 3
                  """)),
          Map.entry(
              "summary",
              Forms.of(
                  """
                  SELECT <n> AS k, <aggregate> FROM (TABLE l UNION ALL TABLE r) WHERE <test> GROUP BY k
                  SELECT y, <aggregate> FROM (SELECT *, <n> AS y FROM (TABLE l UNION ALL TABLE r)) WHERE y > 3 GROUP BY y
                  SELECT <field>, count(*) FROM (TABLE l UNION ALL TABLE r) GROUP BY s
                  """)),
          Map.entry(
              "table",
              new Forms(
                  """
                  t
                  t
                  merged
                  merged
                  wide
                  cached
                  (TABLE t UNION ALL TABLE renamed)
                  """,
                  """
                  <table>
                  <table>
                  <table>
                  (SELECT * FROM <table> ORDER BY id DESC LIMIT 9)
                  (SELECT * FROM <table> WHERE <test>)
                  (SELECT id, <n> AS a, b, part, s FROM <table>)
                  """)),
          Map.entry(
              "cached",
              Forms.of(
                  """
                  SELECT * FROM t
                  SELECT * FROM merged WHERE <test>
                  SELECT * FROM (SELECT id, <n> AS a, b, part, s FROM t) WHERE a > 3
                  """)),
          Map.entry(
              "aggregate",
              Forms.of(
                  """
                  sum(<n>)
                  max(<n>)
                  count(<n>)
                  sum(<field>)
                  """)),
          Map.entry(
              "n",
              new Forms(
                  """
                  a
                  b
                  id
                  part
                  s.x
                  scramble(a)
                  scatter(id)
                  <field>
                  <field>
                  """,
                  """
                  scramble(<n>)
                  scramble(<n>)
                  scatter(<n>)
                  shifted(<constant>, <n>)
                  lettersIn(spell(<n>))
                  pairCode(named_struct('y', <n>, 'other', 0, 'x', <n>))
                  <field>
                  (<n> + <n>)
                  (<n> div nullif(<n>, 0))
                  coalesce(<n>, <n>)
                  CASE WHEN <test> THEN <n> END
                  IF(<test>, <n>, <n>)
                  """)),
          Map.entry(
              "field",
              Forms.of(
                  """
                  pairCode(s)
                  pairCode(s.p)
                  pairX(s)
                  strictCode(s)
                  strictCode(s.p)
                  nestCode(s)
                  addedOrZero(s)
                  """)),
          Map.entry(
              "constant",
              Forms.of(
                  """
                  2
                  2
                  1 + 2
                  nullif(4, 5)
                  """)),
          Map.entry(
              "test",
              new Forms(
                  """
                  a > 5
                  b IS NULL
                  part = 1
                  id % 3 = 0
                  s IS NOT NULL
                  """,
                  """
                  <n> > 4
                  <n> < <n>
                  <n> IS NOT NULL
                  <n> BETWEEN 2 AND 20
                  (<test> AND <test>)
                  (<test> OR <test>)
                  NOT (<test>)
                  <n> IN (1, 4, 9)
                  b > 3
                  """)));

  /** What may fill a hole: at the greatest depth a leaf, and above it a branch. */
  private record Forms(List<String> leaves, List<String> branches) {
    Forms(String leaves, String branches) {
      this(leaves.lines().toList(), branches.lines().toList());
    }

    static Forms of(String forms) {
      return new Forms(forms, forms);
    }
  }

  private final Random random;

  /** Numbers that the query has already, so that they recur as they do in real queries. */
  private final List<String> written = new ArrayList<>();

  RandomQueries(Random random) {
    this.random = random;
  }

  /** A batch query on {@link RandomTables}, and on a view named {@code cached}. */
  String query() {
    return write("query", DEPTH + 1);
  }

  /** A query in which Spark's flags for nullability go stale, or which compares arrays. */
  String reshaping(boolean mayRecurse) {
    return write(mayRecurse && random.nextInt(16) == 0 ? "recursion" : "reshaping", DEPTH);
  }

  /** A query with pure functions, some of which throw but for their guards. */
  String withPureFunctions() {
    return write("purity", DEPTH);
  }

  /** The query of that view. */
  String cached() {
    return write("cached", DEPTH);
  }

  /** A join of the streams {@code l} and {@code r}, for append mode. */
  String streamJoin() {
    return write("join", DEPTH);
  }

  /** An aggregation of those streams, for complete mode. */
  String streamSummary() {
    return write("summary", DEPTH);
  }

  private String write(String name, int depth) {
    boolean number = name.equals("n");
    if (number && !written.isEmpty() && random.nextInt(3) == 0) {
      return pick(written);
    }
    Forms forms = GRAMMAR.get(name);
    int below = depth - 1 - (number ? random.nextInt(2) : 0);
    String text =
        HOLE.matcher(pick(depth > 0 ? forms.branches() : forms.leaves()))
            .replaceAll(hole -> write(hole.group(1), below));
    if (number && depth > 0) {
      written.add(text);
    }
    return text;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
