package io.sparkudf.benchmarks;

import static io.sparkudf.benchmarks.Contender.INVOKE;
import static io.sparkudf.benchmarks.Contender.JAVA_UDF;
import static io.sparkudf.benchmarks.Contender.PORTABLE;
import static io.sparkudf.benchmarks.Contender.SPARKUDF;
import static io.sparkudf.benchmarks.Contender.UNCACHED;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is measured. Each table is sized so that a query takes some tenths of a second. */
final class Workloads {
  static final String MAIN = "main";
  static final String OTHER = "other";
  static final String CACHED = "regex on repeating values, cached";
  static final String PRUNED = "3 fields of 28, against a Row";

  private static final int MILLION = 1_000_000;
  private static final String NAME =
      "concat(elt(r % 4 + 1, 'Rahul', 'Joy', 'Steve', 'Maria'), r % 1000, ' Sharma', r % 997) AS"
          + " name";
  private static final String MAP =
      "map(" + repeat(8, ", ", i -> "'key" + i + "', r + " + i) + ") AS m";

  private Workloads() {}

  static List<Workload> all() {
    return Stream.of(scalars(), containers(), optimised(), others()).flatMap(List::stream).toList();
  }

  private static List<Workload> scalars() {
    return List.of(
        Workload.of(MAIN, "add one to a long", 16 * MILLION, "r", "@addOne(r)").builtIn("r + 1"),
        Workload.of(
                MAIN,
                "cycleDuration, three longs",
                8 * MILLION,
                "r % 3 AS a, r % 5 AS b, r",
                "@cycleDuration(a, b, r)")
            .builtIn("CASE WHEN b = 0 AND a > 0 THEN -r WHEN b > 0 AND a = 0 THEN r ELSE 0 END"),
        Workload.of(MAIN, "first name", 4 * MILLION, NAME, "@firstName(name)")
            .builtIn("substring_index(name, ' ', 1)"),
        Workload.of(
                MAIN,
                "is manager",
                4 * MILLION,
                "elt(r % 3 + 1, 'Store Manager', 'Developer', 'Data Engineer') AS title",
                "@isManager(title)")
            .builtIn("IF(contains(title, 'Manager'), 'yes', 'No')"),
        Workload.of(
                MAIN,
                "date in, date out",
                6 * MILLION,
                "date_from_unix_date(int(r % 20000)) AS day",
                "@nextDay(day)")
            .builtIn("date_add(day, 1)"),
        Workload.of(
                MAIN,
                "decimal in, decimal out",
                4 * MILLION,
                "CAST(r / 100 AS DECIMAL(12,2)) AS price",
                "@withTax(price)")
            .builtIn("price * 1.19"));
  }

  private static List<Workload> containers() {
    String columns23 = repeat(23, ", ", i -> "d" + i);
    return List.of(
        Workload.of(MAIN, "sum of double[16]", MILLION, doubles(16), "@sumAll(xs)")
            .builtIn(repeat(16, " + ", i -> "xs[" + i + "]")),
        Workload.of(
                MAIN,
                "adjustAndZip",
                MILLION,
                "array("
                    + repeat(8, ", ", i -> "r + " + i)
                    + ") AS xs, array("
                    + repeat(8, ", ", i -> "int(r % 1000) + " + i)
                    + ") AS lags, r % 2 = 0 AS child",
                "@adjustAndZip(xs, lags, child)")
            .builtIn("arrays_zip(xs, IF(child, array_repeat(lags[0], size(xs)), lags))"),
        Workload.of(
                MAIN,
                "record in, record out",
                2 * MILLION,
                "named_struct('x', r / 3D, 'y', r / 7D) AS p",
                "@shift(p)")
            .builtIn("struct(p.x + 1, p.y * 2)"),
        Workload.of(
                MAIN,
                "look-up in a map argument",
                MILLION / 2,
                MAP + ", concat('key', r % 8) AS k",
                "@lookUp(m, k)")
            .builtIn("m[k]"),
        Workload.of(
                MAIN,
                "23 doubles",
                MILLION,
                repeat(23, ", ", i -> "r / " + (i + 3) + "D AS d" + i),
                "@sum23(" + columns23 + ")")
            .with(JAVA_UDF, "hand_sumAll(array(" + columns23 + "))")
            .with(PORTABLE, "portable_sum23(array(" + columns23 + "))")
            .builtIn(repeat(23, " + ", i -> "d" + i)));
  }

  private static List<Workload> optimised() {
    String regex = "regexp_extract(text, '" + Functions.EMAIL.replace("\\", "\\\\") + "', 2)";
    String wide =
        "named_struct('id', r, 'price', r / 7D, 'count', int(r % 9), "
            + repeat(
                25,
                ", ",
                i ->
                    "'f"
                        + i
                        + "', "
                        + (i % 2 == 0 ? "r + " + i : "concat('text', r % 999 + " + i + ")"))
            + ") AS s";
    return List.of(
        Workload.of(
                MAIN,
                "four string functions, nested",
                2 * MILLION,
                NAME,
                "@tagged(@shout(@firstName(@stripped(name))))")
            .builtIn("concat(upper(substring_index(trim(name), ' ', 1)), '!')"),
        Workload.of(MAIN, CACHED, MILLION, email("r % 1000"), "@surname(text)")
            .with(SPARKUDF, "cachedSurname(text)")
            .with(PORTABLE, "portable_cachedSurname(text)")
            .builtIn(regex),
        Workload.of(
                MAIN,
                "select a costly result, and filter on it",
                MILLION / 2,
                email("r"),
                "@surname(text)")
            .in("SELECT sum(hash(y)) FROM (SELECT %s AS y FROM t) WHERE y > 'a'")
            .builtIn(regex),
        Workload.of(MAIN, PRUNED, MILLION, wide, "@revenue(s)")
            .without(INVOKE)
            .builtIn("s.id % 2 + s.price * s.count"));
  }

  private static List<Workload> others() {
    String columns500 = repeat(500, ", ", i -> "d" + i);
    return List.of(
        Workload.of(
                OTHER,
                "select a costly result, and join on it",
                MILLION / 2,
                email("r"),
                "@surname(text)")
            .in(
                "SELECT count(*) FROM (SELECT %s AS y FROM t) JOIN (SELECT concat('doe', id) AS y"
                    + " FROM range(1000)) USING (y)"),
        Workload.of(OTHER, "regex, no repeats, cached", MILLION, email("r"), "@cachedSurname(text)")
            .with(JAVA_UDF, "hand_surname(text)")
            .with(UNCACHED, "surname(text)"),
        Workload.of(
            OTHER,
            "empty arrays",
            4 * MILLION,
            "CAST(array() AS ARRAY<DOUBLE>) AS xs",
            "@sumAll(xs)"),
        Workload.of(
            OTHER,
            "arrays of 10,000",
            1_000,
            "transform(sequence(1, 10000), i -> r / i) AS xs",
            "@sumAll(xs)"),
        Workload.of(
            OTHER,
            "strings of 1 MB",
            200,
            "repeat(string(1000000000L + r % 1000000), 100000) AS text",
            "@tagged(text)"),
        Workload.of(
            OTHER,
            "non-ASCII text",
            2 * MILLION,
            "concat('Jürgen 李😀', r % 100000, ' Müller') AS text",
            "@tagged(text)"),
        Workload.of(
            OTHER,
            "nine NULLs in ten",
            8 * MILLION,
            "IF(r % 10 = 0, concat('Joy ', r), NULL) AS name",
            "@firstName(name)"),
        Workload.of(
            OTHER,
            "bean in, bean out",
            MILLION,
            "named_struct('name', concat('Joy', r % 1000), 'age', int(r % 90)) AS c",
            "@older(c)"),
        Workload.of(OTHER, "every value of a map", MILLION / 2, MAP, "@sumValues(m)"),
        Workload.of(
            OTHER,
            "records in lists in records",
            MILLION / 4,
            "struct(id, transform(sequence(1, 3), i -> struct(string(r % 99) AS item,"
                + " transform(sequence(1, 4), j -> struct(r / i AS x, r / j AS y)) AS path)) AS"
                + " lines) AS o",
            "@pathSum(o)"),
        Workload.of(
                OTHER,
                "500 varargs",
                50_000,
                repeat(500, ", ", i -> "double(r % 100 + " + i + ") AS d" + i),
                "@total(" + columns500 + ")")
            .with(JAVA_UDF, "hand_sumAll(array(" + columns500 + "))"),
        Workload.of(OTHER, "10 rows, so mostly planning", 10, NAME, "@firstName(name)"));
  }

  private static String doubles(int count) {
    return "array(" + repeat(count, ", ", i -> "r / " + (i + 3) + "D") + ") AS xs";
  }

  private static String email(String number) {
    return "concat('write to john.doe', " + number + ", '@example.com today') AS text";
  }

  private static String repeat(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }
}
