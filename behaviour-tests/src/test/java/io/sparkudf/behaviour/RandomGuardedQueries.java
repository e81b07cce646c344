package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/**
 * Writes queries whose answer depends on which rows reach an expression: it may throw, or have
 * state. Others have a LIMIT or an EXISTS above their calls.
 */
final class RandomGuardedQueries {
  private static final Pattern HOLE = Pattern.compile("<([a-z]+)>");
  private static final int DEPTH = 3;

  /** In these every row is consumed, so a failure that Spark reaches must fail the query. */
  private static final String WHOLE =
      """
      SELECT id, <n>, <n> FROM numbers
      SELECT id, <guarded>, <guarded>, <n> FROM numbers
      SELECT id, <shared> FROM numbers
      SELECT id, <n> FROM numbers WHERE <test>
      SELECT id FROM numbers WHERE <spared>
      SELECT id FROM numbers WHERE <test> AND <test> AND <test>
      SELECT id FROM numbers WHERE <call> > 2 AND <state> AND <column> > 2
      SELECT id FROM numbers WHERE <state> AND <call> > 2 AND <column> > 2
      SELECT id FROM numbers WHERE <test> AND <state> AND exists(array(<call>), x -> x > 2)
      """;

  /** Where Spark stops early, or moves a call, the queries have neither failures nor state. */
  private static final String PARTIAL =
      """
      SELECT <call>, <n> FROM numbers WHERE <test> LIMIT 7
      SELECT scramble(count(*)), scatter(max(<n>)) FROM numbers GROUP BY id % 15 LIMIT 20
      SELECT * FROM (SELECT b, sum(<n>) AS y FROM numbers GROUP BY b) WHERE scramble(y) > 9 LIMIT 20
      SELECT b, count(*) FROM numbers WHERE EXISTS (SELECT 1 FROM numbers WHERE <call> > 9) GROUP BY b
      SELECT id FROM numbers WHERE EXISTS (SELECT 1 FROM numbers GROUP BY b HAVING scramble(count(*)) > 9)
      """;

  private static final Map<String, String> FORMS =
      Map.of(
          "column",
          "id\na\nb",
          "call",
          """
          scramble(<n>)
          scatter(<n>)
          try_fussy(<n>)
          scatter(id)
          """,
          "n",
          """
          <call>
          <call>
          <guarded>
          <number>
          (<n> + <n>)
          (<n> % nullif(<n>, 0))
          coalesce(<n>, <n>, <n>)
          greatest(<n>, <n>)
          length(concat(string(<n>), string(<n>), string(<n>)))
          CASE WHEN <test> THEN <n> WHEN <test> THEN <n> WHEN <test> THEN <n> END
          """,
          "guarded",
          """
          IF(<test>, <call>, <n>)
          IF(<state>, <call>, -1)
          CASE WHEN <test> THEN 0 WHEN <call> > 30 THEN <n> ELSE <call> END
          IF(<column> % 11 = 5, -1, <risk>)
          """,
          "shared",
          "IF(<test>, scatter(id), -1), IF(<state>, scatter(id), -1)",
          "spared",
          """
          scatter(id) = 85 OR id % 11 = 5 OR <twice>
          id % 11 = 5 OR <twice> OR <call> > 9
          """,
          "twice",
          """
          fussy(id) + 1 BETWEEN 3 AND 30
          (plainly_fussy(id) > 2 AND plainly_fussy(id) < 30)
          """,
          "test",
          """
          <n> > 4
          <n> < <n>
          <n> IS NOT NULL
          <n> BETWEEN 2 AND 20
          <n> IN (1, <n>)
          <state>
          (<test> AND <test>)
          (<test> OR <test>)
          NOT (<test>)
          <column> > 2
          """);

  private static final Map<String, String> LEAVES =
      Map.of("n", "id\na\nb", "test", "a > 5\nb IS NULL\nid % 3 = 0\nid = 1");

  private static final Map<String, String> UNRULY =
      Map.of(
          "state",
          "rand(1) < 0.5\nrand(2) < 0.7\nmonotonically_increasing_id() % 3 = 0",
          "number",
          "bigint(rand(3) * 20)\nmonotonically_increasing_id() % 100",
          "risk",
          "fussy(id)\nfussy(<n>)\nplainly_fussy(id)");

  private static final Map<String, String> TAME =
      Map.of("state", "id % 2 = 0", "number", "3", "risk", "try_fussy(<n>)");

  private final Random random;
  private final boolean isWhole;

  /** Calls that the query has already, so that they recur under other guards. */
  private final List<String> calls = new ArrayList<>();

  RandomGuardedQueries(Random random) {
    this.random = random;
    this.isWhole = random.nextInt(4) > 0;
  }

  @SparkUdf(tryVariant = true)
  static long fussy(long x) {
    if (x % 11 == 5) {
      throw new IllegalArgumentException();
    }
    return x;
  }

  /** It has no batched form. */
  @SparkUdf(name = "plainly_fussy")
  static long plainlyFussy(long x) {
    return fussy(x);
  }

  /** It is stored, since Spark tests only a real column for NULL ahead of other conditions. */
  static void addTable(SparkSession spark) {
    spark
        .sql(
            "SELECT id, IF(id % 4 = 1, NULL, id * 7 % 23) AS a, IF(id % 5 = 2, NULL, id % 6) AS b"
                + " FROM range(0, 40, 1, 2)")
        .localCheckpoint()
        .createOrReplaceTempView("numbers");
  }

  String query() {
    return fill(isWhole ? WHOLE : PARTIAL, DEPTH);
  }

  private String write(String name, int depth) {
    boolean isCall = name.equals("call");
    if (isCall && !calls.isEmpty() && random.nextInt(3) == 0) {
      return calls.get(random.nextInt(calls.size()));
    }
    String forms =
        depth <= 0 && LEAVES.containsKey(name)
            ? LEAVES.get(name)
            : FORMS.getOrDefault(name, (isWhole ? UNRULY : TAME).get(name));
    String text = fill(forms, depth - 1 - random.nextInt(2));
    if (isCall) {
      calls.add(text);
    }
    return text;
  }

  private String fill(String forms, int depth) {
    List<String> choices = forms.lines().toList();
    return HOLE.matcher(choices.get(random.nextInt(choices.size())))
        .replaceAll(hole -> write(hole.group(1), depth));
  }
}
