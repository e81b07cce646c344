package com.acme.app;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs its arguments as SQL. It names no class of sparkudf's, and none that is generated. */
public final class Shell {
  private Shell() {}

  public static void main(String[] statements) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    for (String statement : statements) {
      SparkSession session = spark;
      if (statement.equals("NEW SESSION")) {
        spark = spark.newSession();
      } else {
        Report.query(statement, () -> inOneColumn(session.sql(statement)));
      }
    }
    spark.stop();
  }

  /** A command gives no column. */
  private static Dataset<Row> inOneColumn(Dataset<Row> rows) {
    return rows.selectExpr(rows.columns().length == 0 ? "''" : "struct(*)");
  }
}
