package io.sparkudf.behaviour;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Writes queries that call {@link TableTwins} above and below other operators. A call has its
 * arguments in square brackets, until {@link #ours} or {@link #byHand} makes SQL of it.
 */
final class RandomTableQueries {
  private static final Pattern HOLE = Pattern.compile("<([a-z]+)>");
  private static final Pattern CALL = Pattern.compile("(\\w+)\\[([^]]*)]");
  private static final int DEPTH = 3;

  /** Calls on the rows of {@code %1$s}. Every relation has the columns {@code id, a, w}. */
  private static final String CALLS =
      """
      (SELECT id, v AS a, w FROM %1$s LATERAL VIEW <outer> <numbers> g AS v)
      (SELECT v AS id, a, w FROM %1$s LATERAL VIEW <outer> <numbers> g AS v WHERE <test>)
      (SELECT id, n AS a, text AS w FROM %1$s LATERAL VIEW <outer> piecesOf[w, <n>] g AS n, text)
      (SELECT n AS id, n + 1 AS a, text AS w FROM (SELECT piecesOf[w, <n>] AS (n, text) FROM %1$s))
      (SELECT id, a, w FROM %1$s LATERAL VIEW <outer> <numbers> g AS v)
      """;

  /** One partition in a fixed order, so that a limit without a sort has only one right answer. */
  private static final String ORDERED =
      CALLS.formatted("<ordered>")
          + """
          (SELECT * FROM <ordered> WHERE <test>)
          (SELECT * FROM <ordered> LIMIT <limit>)
          (SELECT id, v AS a, w FROM <ordered> LATERAL VIEW <outer> onwards[<n>] g AS v LIMIT <limit>)
          (SELECT id, e AS a, w FROM <ordered> LATERAL VIEW explode(array(a, id + 1)) x AS e)
          """;

  private static final String ANY =
      CALLS.formatted("<any>").repeat(3)
          + """
          <ordered>
          (SELECT * FROM <ordered> LIMIT <limit>)
          (SELECT id, v AS a, w FROM <ordered> LATERAL VIEW onwards[<n>] g AS v LIMIT <limit>)
          (SELECT id, v AS a, w FROM <any>, LATERAL neighbours[a] g(v))
          (SELECT * FROM <any> ORDER BY a DESC, id, w LIMIT <limit>)
          (SELECT * FROM <any> SORT BY w)
          (SELECT * FROM <any> DISTRIBUTE BY a)
          (SELECT * FROM <any> UNION ALL SELECT * FROM <any>)
          (SELECT a AS id, count(*) AS a, string(sum(id)) AS w FROM <any> GROUP BY a)
          (SELECT sum(id) AS id, a, max(w) AS w FROM <any> GROUP BY ROLLUP(a))
          (SELECT count(*) AS id, max(a) AS a, min(w) AS w FROM <any>)
          (SELECT id, count(a) OVER (PARTITION BY id) AS a, w FROM <any>)
          (SELECT <hint> l.id, r.a, r.w FROM <any> l <join> JOIN <any> r ON l.a % 9 = r.id)
          (SELECT <hint> l.id, r.a, l.w FROM <any> l <join> JOIN <any> r ON l.id = r.a % 9)
          (SELECT <hint> l.* FROM <any> l <filtering> JOIN <any> r ON l.a = r.id)
          (SELECT l.id, r.id AS a, w FROM <any> l JOIN range(3) r ON l.a > r.id)
          """;

  private static final String NUMBERED =
      "(SELECT id, nullif(id * 3 % 11, 5) AS a, 'r' || id AS w FROM range(0, 10, 1, 1))";

  /** What fills each hole while the query may still grow. */
  private static final Map<String, List<String>> FORMS =
      Map.of(
          "any", ANY.lines().toList(),
          "ordered", ORDERED.lines().toList(),
          "numbers",
              List.of(
                  "neighbours[<n>]",
                  "neighbours[<n>]",
                  "cachedNeighbours[<n>]",
                  "try_riskyNeighbours[<n>]",
                  "spreadOut[<n>, <n>]"),
          "n", List.of("a", "id", "id + a", "scramble(a)", "bigint(length(w))", "3L"),
          "test", List.of("a > 4", "id % 3 = 0", "w IS NOT NULL", "scatter(id) > 30"),
          "outer", List.of("", "OUTER"),
          "limit", List.of("1", "4", "15"),
          "hint", List.of("", "/*+ BROADCAST(r) */", "/*+ MERGE(r) */", "/*+ SHUFFLE_HASH(r) */"),
          "join", List.of("", "LEFT", "RIGHT", "FULL"),
          "filtering", List.of("SEMI", "ANTI"));

  /** What fills a relation's hole at the greatest depth. */
  private static final Map<String, List<String>> LEAVES =
      Map.of(
          "any",
          List.of(
              NUMBERED,
              "(SELECT id, a, spell(b) AS w FROM t)",
              "(SELECT id, s.x AS a, string(b) AS w FROM t)",
              "(SELECT * FROM VALUES (1L, 3L, 'x'), (2L, NULL, NULL), (6L, 6L, '') AS v(id, a,"
                  + " w))"),
          "ordered",
          List.of(NUMBERED));

  private final Random random;

  RandomTableQueries(Random random) {
    this.random = random;
  }

  /** A query on {@link RandomTables}, with at least one call. */
  String query() {
    String query = fill("SELECT * FROM <any>", DEPTH);
    return CALL.matcher(query).find() ? query : query();
  }

  static String ours(String query) {
    return CALL.matcher(query).replaceAll("$1($2)");
  }

  static String byHand(String query) {
    return CALL.matcher(query)
        .replaceAll(call -> (call.group(1).equals("piecesOf") ? "inline" : "explode") + "($1($2))");
  }

  private String fill(String form, int depth) {
    return HOLE.matcher(form).replaceAll(hole -> fill(choose(hole.group(1), depth), depth - 1));
  }

  private String choose(String hole, int depth) {
    List<String> forms = depth > 0 ? FORMS.get(hole) : LEAVES.getOrDefault(hole, FORMS.get(hole));
    return forms.get(random.nextInt(forms.size()));
  }
}
