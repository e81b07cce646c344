package io.sparkudf.benchmarks;

import static io.sparkudf.benchmarks.Contender.JAVA_UDF;
import static io.sparkudf.benchmarks.Contender.SCALA_UDF;
import static io.sparkudf.benchmarks.Contender.SQL;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** What fewer calls gain where values repeat, and what they cost where none does. */
final class PureWorkloads implements Group {
  private static final Contender PURE = new Contender("pure", "`pure`");
  private static final Contender CACHED = new Contender("cached", "`cacheSize`");

  @Override
  public String name() {
    return "fewer calls";
  }

  @Override
  public void register(SparkSession spark) {
    PureFunctionsUdfs.registerAll(spark, SQL.prefix());
    registerByHand(spark, "scheme", url -> url == null ? null : PureFunctions.scheme(url));
    registerByHand(spark, "host", url -> url == null ? null : PureFunctions.host(url));
    registerByHand(spark, "pseudonym", url -> url == null ? null : PureFunctions.pseudonym(url));
  }

  private static void registerByHand(
      SparkSession spark, String name, ScalaUdfs.Of1<String, String> method) {
    UDF1<@Nullable String, @Nullable String> java = method::apply;
    spark.udf().register(JAVA_UDF.prefix() + name, java, DataTypes.StringType);
    ScalaUdfs.registerText(spark.udf(), name, method);
  }

  @Override
  public List<Workload> workloads() {
    return List.of(
        onUrls("a URL's host, 100 texts", "Host", 300_000, "r % 100"),
        onUrls("a URL's host, 10,000 texts", "Host", 500_000, "r % 10000"),
        onUrls("a URL's host, no repeats", "Host", 300_000, "id")
            .with(CACHED, summed(SQL, "cachedHost(url)")),
        onUrls("a slow hash, 100 texts", "Pseudonym", 50_000, "r % 100"),
        onUrls("a slow hash, 10,000 texts", "Pseudonym", 150_000, "r % 10000"),
        onUrls("a slow hash, no repeats", "Pseudonym", 50_000, "id"),
        onUrls("a substring, 100 texts", "Scheme", 1_000_000, "r % 100"),
        onUrls("a substring, no repeats", "Scheme", 1_000_000, "id"),
        Workload.of("add one, no repeats", 8_000_000, "r")
            .with(SQL, summed(SQL, "plusOne(r)"))
            .with(PURE, summed(SQL, "purePlusOne(r)")),
        filtered());
  }

  private static Workload onUrls(String name, String method, int rows, String page) {
    Workload workload = Workload.of(name, rows, url(page));
    for (Contender contender : List.of(JAVA_UDF, SCALA_UDF, SQL)) {
      workload = workload.with(contender, summed(contender, method + "(url)"));
    }
    return workload.with(PURE, summed(SQL, "pure" + method + "(url)"));
  }

  private static Workload filtered() {
    Workload workload =
        Workload.of(
            "a costly condition before a cheap one", 300_000, url("id") + ", int(r % 100) AS n");
    for (Contender contender : List.of(JAVA_UDF, SCALA_UDF, SQL)) {
      String conditions = contender.prefix() + "host(url) > 'a' AND n < 10";
      workload = workload.with(contender, rows -> rows.where(conditions).selectExpr("count(*)"));
    }
    return workload;
  }

  private static String url(String page) {
    return "concat('https://shop', %1$s %% 97, '.example.com/items/', %1$s, '?ref=mail') AS url"
        .formatted(page);
  }

  private static UnaryOperator<Dataset<Row>> summed(Contender owner, String call) {
    return rows -> rows.selectExpr("sum(hash(" + owner.prefix() + call + "))");
  }

  @Override
  public List<Ratio> ratios() {
    List<Contender> byHand = List.of(JAVA_UDF, SCALA_UDF);
    return List.of(
        new Ratio("SQL to the better UDF", SQL, byHand),
        new Ratio("`pure` to the better UDF", PURE, byHand),
        Ratio.of(PURE, SQL),
        new Ratio("`cacheSize` to the better UDF", CACHED, byHand));
  }
}
