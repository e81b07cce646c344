package io.sparkudf.benchmarks;

import static io.sparkudf.benchmarks.Contender.SQL;
import static io.sparkudf.benchmarks.ScalarGroup.MILLION;

import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.hive.HiveUDFExpressionBuilder$;

/**
 * Hive's two kinds of function, against ours by {@code registerAll} and {@code CREATE FUNCTION}.
 */
final class HiveWorkloads implements Group {
  private static final Contender HIVE_UDF = new Contender("hive", "Hive `UDF`");
  private static final Contender GENERIC = new Contender("genericudf", "`GenericUDF`");
  private static final Contender CREATED = new Contender("created", "`CREATE FUNCTION`");
  private static final Contender IN_PLACE = new Contender("in_place", "In place");

  @Override
  public String name() {
    return "hive";
  }

  @Override
  public void register(SparkSession spark) {
    HiveFunctionsUdfs.registerAll(spark);
    HiveFunctions_NumberUdfUdfs.registerAll(spark);
    HiveFunctions_TextUdfUdfs.registerAll(spark);
    HiveFunctions_ListUdfUdfs.registerAll(spark);
    register(
        spark,
        "number",
        HiveFunctions.NumberUdf.class,
        HiveFunctions.NumberGeneric.class,
        HiveFunctionsUdfs.PlainNumber.class);
    register(
        spark,
        "text",
        HiveFunctions.TextUdf.class,
        HiveFunctions.TextGeneric.class,
        HiveFunctionsUdfs.PlainText.class);
    register(
        spark,
        "list",
        HiveFunctions.ListUdf.class,
        HiveFunctions.ListGeneric.class,
        HiveFunctionsUdfs.PlainList.class);
  }

  private static void register(
      SparkSession spark, String name, Class<?> udf, Class<?> generic, Class<?> ours) {
    registerWithHive(spark, HIVE_UDF.prefix() + name, udf);
    registerWithHive(spark, GENERIC.prefix() + name, generic);
    spark.sql("CREATE FUNCTION " + CREATED.prefix() + name + " AS '" + ours.getName() + "'");
  }

  /** With the builder that a session with Hive support uses, which spares starting a metastore. */
  private static void registerWithHive(SparkSession spark, String name, Class<?> type) {
    spark
        .sessionState()
        .functionRegistry()
        .createOrReplaceTempFunction(
            name,
            arguments -> HiveUDFExpressionBuilder$.MODULE$.makeExpression(name, type, arguments),
            "hive");
  }

  @Override
  public List<Workload> workloads() {
    return List.of(
        workload("two numbers", 8 * MILLION, "id AS a, r AS b", "number(a, b)"),
        workload(
            "the domain of an address",
            2 * MILLION,
            "concat('user', r, '@host', r % 1000, '.example.com') AS email",
            "text(email)"),
        workload(
            "a list of 10 numbers", MILLION, "sequence(r, r + 9) AS numbers", "list(numbers)"));
  }

  private static Workload workload(String name, int rows, String columns, String call) {
    Workload workload = Workload.of(name, rows, columns);
    for (Contender contender : List.of(HIVE_UDF, GENERIC, SQL, CREATED, IN_PLACE)) {
      String prefix = contender.equals(SQL) ? "plain_" : contender.prefix();
      workload =
          workload.with(contender, table -> table.selectExpr("sum(hash(" + prefix + call + "))"));
    }
    return workload;
  }

  @Override
  public List<Ratio> ratios() {
    return List.of(
        new Ratio("SQL to the better of Hive's", SQL, List.of(HIVE_UDF, GENERIC)),
        Ratio.of(CREATED, SQL),
        Ratio.of(IN_PLACE, HIVE_UDF));
  }
}
