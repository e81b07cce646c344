package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sends every type's edge values out of a method, through Parquet, and into a method. */
class TypeTableTest {
  /** A Java type and its SQL type; then each value in Java and as Spark's own cast shows it. */
  private static final String TABLE =
      """
      boolean: boolean | true: true | false: false
      byte: tinyint | Byte.MIN_VALUE: -128 | Byte.MAX_VALUE: 127
      short: smallint | Short.MIN_VALUE: -32768 | Short.MAX_VALUE: 32767
      int: int | Integer.MIN_VALUE: -2147483648 | Integer.MAX_VALUE: 2147483647
      long: bigint | Long.MIN_VALUE: -9223372036854775808 | Long.MAX_VALUE: 9223372036854775807
      float: float | Float.NaN: NaN | -0f: -0.0 | Float.MIN_VALUE: 1.4E-45 | -1 / 0f: -Infinity
      double: double | Double.NaN: NaN | -0d: -0.0 | Double.MIN_VALUE: 4.9E-324 | Double.MAX_VALUE: 1.7976931348623157E308
      Boolean: boolean | true: true | null: null
      Byte: tinyint | (byte) -1: -1 | null: null
      Short: smallint | (short) -1: -1 | null: null
      Integer: int | -1: -1 | null: null
      Long: bigint | 9007199254740993L: 9007199254740993 | null: null
      Float: float | -0f: -0.0 | null: null
      Double: double | -0d: -0.0 | null: null
      String: string | "":  | "a😀é中": a😀é中 | null: null
      Color: string | Color.RED: RED | Color.dark_Blue: dark_Blue | null: null
      UUID: string | new UUID(-1, 1): ffffffff-ffff-ffff-0000-000000000001 | null: null
      byte[]: binary | new byte[0]:  | new byte[] {65, 66}: AB | null: null
      BigDecimal: decimal(38,18) | new BigDecimal("-99999999999999999999.999999999999999999"): -99999999999999999999.999999999999999999 | new BigDecimal("1.500000000000000000"): 1.500000000000000000 | null: null
      BigInteger: decimal(38,0) | BigInteger.TEN.pow(38).subtract(BigInteger.ONE): 99999999999999999999999999999999999999 | BigInteger.ZERO: 0
      LocalDate: date | LocalDate.of(1, 1, 1): 0001-01-01 | LocalDate.of(1582, 10, 4): 1582-10-04 | LocalDate.of(-44, 3, 15): -0044-03-15 | LocalDate.ofEpochDay(Integer.MAX_VALUE): +5881580-07-11 | LocalDate.of(-5_000_000, 1, 1): -5000000-01-01
      java.sql.Date: date | java.sql.Date.valueOf("1000-01-01"): 1000-01-01 | java.sql.Date.valueOf("2024-02-29"): 2024-02-29 | null: null
      Instant: timestamp | Instant.parse("0001-01-01T00:00:00.000001Z"): 0001-01-01 00:00:00.000001 | Instant.parse("1969-12-31T23:59:59.999999Z"): 1969-12-31 23:59:59.999999 | Instant.ofEpochSecond(9223372036854L, 775807000): +294247-01-10 04:00:54.775807
      java.sql.Timestamp: timestamp | java.sql.Timestamp.from(Instant.parse("2024-03-10T10:30:00.123456Z")): 2024-03-10 10:30:00.123456 | null: null
      LocalDateTime: timestamp_ntz | LocalDateTime.of(2024, 3, 10, 2, 30): 2024-03-10 02:30:00 | LocalDateTime.of(1582, 10, 10, 0, 0): 1582-10-10 00:00:00 | LocalDateTime.ofEpochSecond(-9223372036855L, 224192000, ZoneOffset.UTC): -290308-12-21 19:59:05.224192
      Duration: interval day to second | Duration.ofNanos(-1000): INTERVAL '-0 00:00:00.000001' DAY TO SECOND | Duration.ofSeconds(9223372036854L, 775807000): INTERVAL '106751991 04:00:54.775807' DAY TO SECOND
      Period: interval year to month | Period.of(-1, -2, 0): INTERVAL '-1-2' YEAR TO MONTH | Period.ofMonths(Integer.MAX_VALUE).normalized(): INTERVAL '178956970-7' YEAR TO MONTH
      double[]: array<double> | new double[0]: [] | new double[] {Double.NaN, -0d}: [NaN, -0.0] | null: null
      int[][]: array<array<int>> | new int[][] {{1}, null, {}}: [[1], null, []]
      boolean[]: array<boolean> | new boolean[] {true, false}: [true, false]
      String[]: array<string> | new String[] {"a", null, ""}: [a, null, ]
      List<Short>: array<smallint> | Arrays.asList((short) 1, null): [1, null] | List.of(): []
      List<? extends BigDecimal>: array<decimal(38,18)> | Arrays.asList(null, BigDecimal.ONE.setScale(18)): [null, 1.000000000000000000]
      Set<Color>: array<string> | new LinkedHashSet<>(Arrays.asList(Color.dark_Blue, null, Color.RED)): [dark_Blue, null, RED]
      Collection<LocalDate>: array<date> | Arrays.asList(LocalDate.of(1500, 3, 1), null): [1500-03-01, null]
      Map<String, Long>: map<string,bigint> | Collections.singletonMap("😀", (Long) null): {😀 -> null} | Map.of(): {}
      Map<Point, List<byte[]>>: map<struct<x:double,y:double>,array<binary>> | Map.of(new Point(1, 2), List.of(new byte[] {65})): {{1.0, 2.0} -> [A]}
      Point: struct<x:double,y:double> | new Point(-0d, Double.NaN): {-0.0, NaN} | null: null
      Box<Box<String>>: struct<content:struct<content:string>> | new Box<>(new Box<>("a")): {{a}} | new Box<Box<String>>(null): {null}
      Price: struct<amount:decimal(5,2),currency code:string> | new Price(new BigDecimal("-999.99"), "EUR"): {-999.99, EUR} | new Price(null, null): {null, null}
      Dog: struct<name:string,good:boolean> | Dog.named("Rex"): {Rex, true} | null: null
      Optional<String>: string | Optional.of("a"): a | Optional.empty(): null
      List<Optional<Point>>: array<struct<x:double,y:double>> | List.of(Optional.empty(), Optional.of(new Point(1, 2))): [null, {1.0, 2.0}]
      Vector: vector | Vectors.dense(new double[] {1, 2}): [1.0,2.0] | Vectors.sparse(3, new int[] {1}, new double[] {2}): (3,[1],[2.0]) | null: null
      Box<Vector>: struct<content:vector> | new Box<>(Vectors.dense(new double[] {1})): {[1.0]}
      """;

  private static final String TYPES =
      """
      public enum Color { RED, dark_Blue }
      public record Point(double x, double y) {}
      public record Box<T>(T content) {}
      public record Price(@SqlDecimal(precision = 5, scale = 2) BigDecimal amount, @SqlName("currency code") String currency) {}
      public static class Animal {
        private String name;
        public String getName() { return name; }
        public void setName(String name) { this.name = name; }
      }
      public static class Dog extends Animal implements io.sparkudf.behaviour.Show.Bean {
        private boolean good;
        public boolean isGood() { return good; }
        public void setGood(boolean good) { this.good = good; }
        public Object[] properties() { return new Object[] {getName(), good}; }
        static Dog named(String name) { Dog dog = new Dog(); dog.setName(name); dog.setGood(true); return dog; }
      }
      """;

  private static final int VALUES_A_TYPE = 5;

  private record Entry(String java, String sql) {}

  private static final List<List<Entry>> ROWS =
      TABLE
          .lines()
          .map(
              line ->
                  Stream.of(line.split(" \\| ", -1))
                      .map(cell -> cell.split(": ", 2))
                      .map(pair -> new Entry(pair[0], pair[1]))
                      .toList())
          .toList();

  private static final UserProject PROJECT =
      UserProject.of(
          IntStream.range(0, ROWS.size())
              .mapToObj(TypeTableTest::functionsOf)
              .collect(joining("", TYPES, "")));

  private static String functionsOf(int type) {
    String cases =
        IntStream.range(0, VALUES_A_TYPE)
            .mapToObj(i -> "if (i == " + i + ") return " + value(type, i).java() + ";")
            .collect(joining());
    return """
    @SparkUdf public static %2$s make%1$d(int i) { %3$s throw new AssertionError(); }
    @SparkUdf public static String show%1$d(%2$s value) { return io.sparkudf.behaviour.Show.of(value); }
    """
        .formatted(type, ROWS.get(type).get(0).java(), cases);
  }

  private static Entry value(int type, int index) {
    return ROWS.get(type).get(1 + index % (ROWS.get(type).size() - 1));
  }

  static Stream<Arguments> settings() {
    return Stream.of(Mode.values())
        .flatMap(
            mode ->
                Stream.of(
                    Arguments.of(mode, false, "UTC"),
                    Arguments.of(mode, true, "America/Los_Angeles")));
  }

  @ParameterizedTest(name = "{0}, ANSI and java.time {1}, {2}")
  @MethodSource("settings")
  void everyTypeComesBackWhole(Mode mode, boolean modern, String zone) {
    SparkSession spark =
        mode.bare(
            "spark.sql.ansi.enabled=" + modern,
            "spark.sql.datetime.java8API.enabled=" + modern,
            "spark.sql.session.timeZone=" + zone);
    Dataset<Row> stored =
        PROJECT
            .registerIn(spark)
            .parquet(
                "stored", "SELECT " + each("make%1$d(id) AS c%1$d") + " FROM range(0, 5, 1, 1)");

    List<Row> seenByJava =
        spark.sql("SELECT " + each("show%1$d(c%1$d)") + " FROM stored").collectAsList();
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    List<Row> seenBySql =
        spark.sql("SELECT " + each("string(c%d)") + " FROM stored").collectAsList();

    for (int type = 0; type < ROWS.size(); type++) {
      Entry types = ROWS.get(type).get(0);
      assertThat(stored.schema().fields()[type].dataType().simpleString()).isEqualTo(types.sql());
      for (int i = 0; i < VALUES_A_TYPE; i++) {
        assertThat(String.valueOf(seenBySql.get(i).get(type)))
            .as(types.java())
            .isEqualTo(value(type, i).sql());
        assertThat(seenByJava.get(i).get(type))
            .as(types.java())
            .isEqualTo(Show.of(PROJECT.call("Functions", "make" + type, i)));
      }
    }
  }

  private static String each(String column) {
    return IntStream.range(0, ROWS.size()).mapToObj(column::formatted).collect(joining(", "));
  }
}
