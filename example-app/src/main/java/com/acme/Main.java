package com.acme;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Runs every example on a Spark inside this JVM. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    try (SparkSession spark = localSpark()) {
      new Examples(spark, Path.of("data"))
          .byTitle()
          .forEach(
              (title, query) -> {
                System.out.println(title);
                query.get().show(false);
              });
    }
  }

  static SparkSession localSpark() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 2)
        .getOrCreate();
  }
}
