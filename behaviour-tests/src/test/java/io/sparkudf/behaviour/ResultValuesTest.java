package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** To Spark, a result is the same value as a hand-written UDF's, and whoever gets it owns it. */
@ParameterizedClass
@EnumSource(Mode.class)
record ResultValuesTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          record Held(byte[] bytes, Map<String, List<byte[]>> more) {}
          @SparkUdf(skipNulls = true) static int[] digits(String s) { return s.chars().filter(Character::isDigit).map(c -> c - '0').toArray(); }
          @SparkUdf(skipNulls = true) static <T> T same(T value) { return value; }
          @SparkUdf(cacheSize = 9) static byte[] cachedBytes(long unused) { return new byte[] {'a'}; }
          @SparkUdf(cacheSize = 9) static String cachedText(long unused) { return "a"; }
          @SparkUdf(cacheSize = 9) static Held cachedStruct(long unused) { return new Held(new byte[] {'a'}, Map.of("k", List.of(new byte[] {'a'}))); }
          @SparkUdf(batchSize = 9, cacheSize = 9) static List<byte[]> batchedBytes(long[] unused) { return Collections.nCopies(unused.length, new byte[] {'a'}); }
          @SparkUdf(batchSize = 9, cacheSize = 9) static List<String> batchedText(long[] unused) { return Collections.nCopies(unused.length, "a"); }
          @SparkUdf static byte[] freshBytes(long unused) { return new byte[] {'a'}; }
          @SparkUdf static String constantText(long unused) { return "a"; }
          public static class Keeper {
            private Object first;
            @SuppressWarnings("unchecked") @SparkUdf public <T> T firstSeen(T value) { return (T) (first == null ? first = value : first); }
          }
          """);

  private Sql sql() {
    return PROJECT.registerIn(mode.bare(Mode.ALL_RULES));
  }

  @Test
  void anArrayOfPrimitivesEqualsSparksOwn() {
    Sql sql = sql();
    sql.parquet(
        "t", "SELECT /*+ COALESCE(1) */ * FROM VALUES 'x', 'y', NULL, NULL, '7', '7', '7' t(s)");

    assertThat(
            sql.select(
                "mode(coalesce(digits(s), array())), size(collect_set(coalesce(digits(s),"
                    + " array()))) FROM t"))
        .isEqualTo("[], 2");
  }

  @Test
  void soDoesAValueOfATypeVariable() {
    assumeFalse(mode == Mode.PORTABLE, "That path has no generic results.");

    assertThat(
            sql()
                .select(
                    """
                    mode(coalesce(same(v), struct(array(0L) AS a))) FROM (SELECT /*+ REPARTITION(1) */
                    CASE WHEN id < 2 THEN struct(array(id * 0) AS a) WHEN id > 3 THEN struct(array(7L) AS a) END AS v FROM range(7))
                    """))
        .isEqualTo("{[0]}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cachedBytes(id * 0)",
        "binary(cachedText(id * 0))",
        "cachedStruct(id * 0).bytes",
        "cachedStruct(id * 0).more['k'][0]",
        "batchedBytes(id * 0)",
        "binary(batchedText(id * 0))",
        "binary(constantText(id))",
        "firstSeen(binary(chr(97 + id)))",
        "binary(firstSeen(chr(97 + id)))"
      })
  void aUdfThatChangesAResultChangesNoLaterOne(String bytes) {
    assumeFalse(
        mode == Mode.PORTABLE && bytes.contains("firstSeen"), "That path has no generic results.");
    Sql sql = sql();
    UDF1<byte[], Integer> bump = value -> (int) ++value[0];
    sql.spark().udf().register("bump", bump, DataTypes.IntegerType);

    assertThat(sql.select("DISTINCT bump(" + bytes + ") FROM range(0, 200, 1, 1)")).isEqualTo("98");
  }

  @Test
  void norDoesAnotherCatalogsFunctionInAFilterChangeTheResultThatIsSelected() {
    Sql sql = sql();
    sql.spark().conf().set("spark.sql.catalog.other", Bump.class.getName());

    assertThat(
            sql.select(
                "freshBytes(id) FROM range(1) WHERE length(freshBytes(id)) = 1 AND"
                    + " other.bump(freshBytes(id)) = 98"))
        .isEqualTo("a");
  }

  /** A catalog that is its own only function. */
  public static final class Bump
      implements FunctionCatalog, UnboundFunction, ScalarFunction<Integer> {
    private static final long serialVersionUID = 1L;

    public static int invoke(byte[] bytes) {
      return ++bytes[0];
    }

    @Override
    public String name() {
      return "other";
    }

    @Override
    public String description() {
      return "Changes its argument.";
    }

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {}

    @Override
    public Identifier[] listFunctions(String[] namespace) {
      return new Identifier[0];
    }

    @Override
    public UnboundFunction loadFunction(Identifier name) {
      return this;
    }

    @Override
    public BoundFunction bind(StructType arguments) {
      return this;
    }

    @Override
    public DataType[] inputTypes() {
      return new DataType[] {DataTypes.BinaryType};
    }

    @Override
    public DataType resultType() {
      return DataTypes.IntegerType;
    }
  }
}
