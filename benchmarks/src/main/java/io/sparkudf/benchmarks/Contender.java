package io.sparkudf.benchmarks;

/** A way of computing a workload. */
enum Contender {
  BUILT_IN("Built-in"),
  INVOKE("`invoke`"),
  JAVA_UDF("Java UDF"),
  PORTABLE("Portable"),
  UNCACHED("sparkudf, uncached"),
  SPARKUDF("sparkudf");

  static final String PORTABLE_PREFIX = "portable_";

  final String title;

  Contender(String title) {
    this.title = title;
  }
}
