package io.sparkudf.behaviour;

import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The ways in which a call can run. Each gives sessions of one Spark that all tests share. */
enum Mode {
  /** Whole-stage code generation, with no fallback. */
  DIRECT("spark.sql.codegen.factoryMode=CODEGEN_ONLY spark.sql.codegen.fallback=false"),
  /** Generated code, one operator at a time. */
  PROJECTION("spark.sql.codegen.factoryMode=CODEGEN_ONLY spark.sql.codegen.wholeStage=false"),
  INTERPRETED("spark.sql.codegen.factoryMode=NO_CODEGEN spark.sql.codegen.wholeStage=false"),
  PORTABLE("spark.sparkudf.portable=true");

  /** The modes of generated code leave it out, or Spark would interpret small queries instead. */
  static final String LOCAL_DATA_RULE =
      "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation";

  /** Spark's default, which the interpreted mode and the portable path always have. */
  static final String ALL_RULES = "spark.sql.optimizer.excludedRules=";

  private static final SparkSession ROOT = start();

  private final String settings;

  Mode(String settings) {
    this.settings = settings;
  }

  /** Its settings, as {@code key=value} between spaces. */
  String settings() {
    return settings;
  }

  private static SparkSession start() {
    Thread.currentThread().setContextClassLoader(UserProject.LOADER);
    return SparkSession.builder()
        .master("local[8]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.codegen.comments", true)
        .config("spark.buffer.pageSize", "1m")
        .config("spark.broadcast.compress", false)
        .config("spark.sql.ui.explainMode", "simple")
        .config("spark.default.parallelism", 2)
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.sql.session.timeZone", "UTC")
        .config("spark.sql.warehouse.dir", UserProject.temporaryFolder().toString())
        .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
        .config("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
        .getOrCreate();
  }

  /** A new, active session without functions; each setting is {@code key=value}. */
  SparkSession bare(String... more) {
    Thread.currentThread().setContextClassLoader(UserProject.LOADER);
    SparkSession spark = ROOT.newSession();
    SparkSession.setActiveSession(spark);
    if (this == DIRECT || this == PROJECTION) {
      spark.conf().set("spark.sql.optimizer.excludedRules", LOCAL_DATA_RULE);
    }
    Stream.concat(Stream.of(settings.split(" ", -1)), Stream.of(more))
        .map(setting -> setting.split("=", 2))
        .forEach(setting -> spark.conf().set(setting[0], setting[1]));
    return spark;
  }

  /** The same, with this module's functions registered. */
  Sql sql(String... more) {
    SparkSession spark = bare(more);
    Udfs.registerAll(spark);
    return new Sql(spark);
  }
}
