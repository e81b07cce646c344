package com.acme.app;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Runs a job whose classes, and the runtime, come only from the jars of a permanent function. Its
 * arguments are the job's class and those jars. It names no other class of the application.
 */
public final class UsingJar {
  /** The setting that holds the clause, for the functions that the job creates. */
  static final String CLAUSE = "spark.acme.using";

  private UsingJar() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    List<String> jars = List.of(args).subList(1, args.length);
    String clause =
        jars.stream().map(jar -> "JAR '" + jar + "'").collect(joining(", ", "USING ", ""));
    spark.conf().set(CLAUSE, clause);
    if (!spark.version().startsWith("3.")) {
      // Spark 4 may not send the jars of a function to the tasks.
      jars.forEach(jar -> spark.sql("ADD JAR '" + jar + "'"));
    }
    spark.sql("CREATE FUNCTION successor AS 'com.acme.app.FunctionsUdfs$AddOne' " + clause);
    spark.sql("SELECT successor(id) FROM range(1)").collectAsList();

    Class.forName(args[0], true, spark.sharedState().jarClassLoader())
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[0]);
  }
}
