package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A method may keep or change its arguments, and return one object again and again. */
@ParameterizedClass
@EnumSource(Mode.class)
record OwnershipTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          @SparkUdf static int wipe(byte[] bytes, List<byte[]> list, org.apache.spark.sql.Row row, double[] numbers) {
            bytes[0] = list.get(0)[0] = row.<byte[]>getAs(0)[0] = '!';
            Object inner = ((scala.collection.Seq<?>) row.get(1)).apply(0);
            ((byte[]) inner)[0] = '!';
            numbers[0] = -1;
            list.clear();
            return 1;
          }
          @SparkUdf(cacheSize = 9) static byte[] cachedBytes(int unused) { return new byte[] {'a'}; }
          @SparkUdf(cacheSize = 9) static String cachedText(String text) {
            io.sparkudf.behaviour.Calls.count("cachedText");
            return "<" + text + ">";
          }
          @SparkUdf static int spoil(List<String> list, String text, int number, byte[] bytes) {
            list.clear();
            bytes[0] = -1;
            throw new IllegalStateException();
          }
          @SparkUdf static int bump(byte[] bytes) { return ++bytes[0]; }
          public static class Keeper {
            private Object[] previous = {};
            @SparkUdf public String previous(String text, List<String> list, Map<String, String> map, long[] numbers) {
              String shown = io.sparkudf.behaviour.Show.of(previous);
              previous = new Object[] {text, list, map, numbers};
              return shown;
            }
          }
          public record Buffers(byte[] bytes, int[] numbers, List<String> texts) {}
          static final ThreadLocal<Buffers> SHARED = ThreadLocal.withInitial(() -> new Buffers(new byte[1], new int[1], new ArrayList<>()));
          @SparkUdf static Buffers reused(int i) {
            Buffers buffers = SHARED.get();
            buffers.bytes()[0] = (byte) ('a' + i);
            buffers.numbers()[0] = i;
            buffers.texts().clear();
            buffers.texts().add("t" + i);
            return buffers;
          }
          public record Flat(int number) {}
          @SparkUdf(cacheSize = 9) static Flat flat(int i) { return new Flat(i); }
          @SparkUdf static byte[] reusedBytes(int i) { return reused(i).bytes(); }
          @SparkUdf static int[] reusedInts(int i) { return reused(i).numbers(); }
          public record Mixed(BigDecimal wide, List<Short> shorts, Map<String, Boolean> flags, String text) {}
          @SparkUdf static Mixed mixed(int i) {
            return i % 2 == 0
                ? new Mixed(null, Arrays.asList(null, (short) 1), null, "a")
                : new Mixed(new BigDecimal(-7), Arrays.asList((short) -1, (short) -1, (short) -1), null, "a much longer text");
          }
          """);

  @Test
  void changingAnArgumentChangesNoOtherColumn() {
    Sql sql = PROJECT.registerIn(mode.bare());
    assertThat(
            sql.rows(
                "SELECT wipe(b, array(b), struct(b, array(b)), d), b, d FROM (SELECT X'61' AS b,"
                    + " array(1D) AS d FROM range(2))"))
        .isEqualTo("1, a, [1.0]; 1, a, [1.0]");
    assertThat(sql.select("bump(cachedBytes(0)) FROM range(0, 3, 1, 1)")).isEqualTo("98; 98; 98");
  }

  @Test
  void aKeptArgumentSurvivesSparksReuseOfItsBuffers() {
    Sql sql = PROJECT.registerIn(mode.bare("spark.sql.parquet.columnarReaderBatchSize=1"));
    sql.parquet(
        "t",
        "SELECT string(id) AS s, array(string(id)) AS l, map(string(id), string(id)) AS m,"
            + " array(id) AS n FROM range(0, 3, 1, 1)");
    assertThat(sql.select("previous(s, l, m, n) FROM t"))
        .isEqualTo("[]; ['0',['0'],{'0'='0'},[0]]; ['1',['1'],{'1'='1'},[1]]");
  }

  @Test
  void aCacheKeySurvivesSparksReuseOfItsBuffers() {
    Sql sql =
        PROJECT.registerIn(
            mode.bare(
                "spark.sql.parquet.columnarReaderBatchSize=2", "parquet.enable.dictionary=false"));
    sql.parquet(
        "t", "SELECT elt(int(id + 1), 'a', 'b', 'b', 'a', NULL, NULL) AS s FROM range(0, 6, 1, 1)");
    assertThat(sql.select("cachedText(s) FROM t")).isEqualTo("<a>; <b>; <b>; <a>; <null>; <null>");
    assertThat(Calls.take("cachedText")).isEqualTo(3);
  }

  @Test
  void aFailureShowsTheArgumentsAsTheyWereGiven() {
    assertThat(
            PROJECT
                .registerIn(mode.bare("spark.sparkudf.showArguments=true"))
                .rowError("spoil(array('a'), NULL, 1, reusedBytes(0))"))
        .contains("Argument text was NULL")
        .endsWith("list = [a], text = NULL, number = 1, bytes = [97].");
  }

  @Test
  void aReusedResultIsSafeWhereSparkHoldsOnToIt() {
    assertThat(
            PROJECT
                .registerIn(mode.bare())
                .select(
                    "transform(array(0, 1), i -> reused(i)), array(reusedBytes(0), reusedBytes(1)),"
                        + " array(reusedInts(0), reusedInts(1)), transform(array(0, 1, 0), i ->"
                        + " flat(i))"))
        .isEqualTo("[{a, [0], [t0]}, {b, [1], [t1]}], [a, b], [[0], [1]], [{0}, {1}, {0}]");
  }

  @Test
  void aResultGroupsWithTheSameValueFromSparkItself() {
    String ours =
        "SELECT struct(mixed(id).shorts AS s) AS a, mixed(id).shorts AS b FROM range(0, 6, 1, 1)";
    String sparks = "SELECT struct(array(NULL, 1S) AS s), array(NULL, 1S)";
    assertThat(
            PROJECT
                .registerIn(mode.bare())
                .rows(
                    "SELECT count(*) AS n FROM ("
                        + ours
                        + " UNION ALL "
                        + sparks
                        + ") GROUP BY a, b ORDER BY n"))
        .isEqualTo("3; 4");
  }
}
