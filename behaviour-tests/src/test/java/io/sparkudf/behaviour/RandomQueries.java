package io.sparkudf.behaviour;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Writes queries that nest calls everywhere. Each function's name starts with {@code @}. */
final class RandomQueries {
  private final Random random;

  /** Numbers that the query has already, so that they recur as they do in real queries. */
  private final List<String> written = new ArrayList<>();

  RandomQueries(Random random) {
    this.random = random;
  }

  String query() {
    return fill(
        pick(
            "SELECT id, N, N FROM t WHERE B",
            "SELECT id, N FROM t WHERE B AND B AND B",
            "SELECT * FROM (SELECT id, N AS y, N AS z FROM t WHERE B) WHERE y > 3 AND z IS NOT"
                + " NULL",
            "SELECT * FROM (SELECT id, a, N AS y FROM t) WHERE a > y OR y IN (1, 2, 3)",
            "SELECT y, r.id FROM (SELECT N AS y FROM t WHERE B) JOIN range(30) r ON y = r.id",
            "SELECT r, N FROM (SELECT id AS r FROM range(30)) LEFT JOIN t ON r = id AND B",
            "SELECT N AS k, sum(N), count(*) FROM t WHERE B GROUP BY k",
            "SELECT sum(N), max(N) FROM t WHERE B AND B",
            "SELECT N, N, sum(N) FROM t WHERE B AND B GROUP BY a, b, id, part, s",
            "SELECT * FROM (SELECT N AS y FROM (SELECT DISTINCT a, b, id, part, s FROM t)) WHERE y"
                + " > 3",
            "SELECT id, sum(N) OVER (PARTITION BY N ORDER BY id) FROM t WHERE B",
            "SELECT id, filter(transform(array(a, N), x -> @f(x) + N), x -> @g(x) > 2) FROM t WHERE"
                + " B",
            "SELECT N FROM t WHERE B AND id IN (SELECT N FROM t WHERE B)"),
        3);
  }

  private String fill(String form, int depth) {
    return Pattern.compile("\\b[NB]\\b")
        .matcher(form)
        .replaceAll(hole -> hole.group().equals("N") ? number(depth) : condition(depth));
  }

  private String number(int depth) {
    if (!written.isEmpty() && random.nextInt(3) == 0) {
      return written.get(random.nextInt(written.size()));
    }
    if (depth <= 0) {
      return pick("a", "b", "id", "part", "@f(a)", "@g(id)", "@field(s)");
    }
    String number =
        fill(
            pick(
                "@f(N)",
                "@g(N)",
                "@f(N)",
                "@size(@text(N))",
                "(N + N)",
                "(N div nullif(N, 0))",
                "coalesce(N, N)",
                "CASE WHEN B THEN N END",
                "IF(B, N, N)"),
            depth - 1 - random.nextInt(2));
    written.add(number);
    return number;
  }

  private String condition(int depth) {
    return depth <= 0
        ? pick("a > 5", "b IS NULL", "part = 1", "id % 3 = 0", "s IS NOT NULL")
        : fill(
            pick(
                "N > 4",
                "N < N",
                "N IS NOT NULL",
                "N BETWEEN 2 AND 20",
                "(B AND B)",
                "(B OR B)",
                "NOT (B)",
                "N IN (1, 4, 9)",
                "b > 3"),
            depth - 1);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
