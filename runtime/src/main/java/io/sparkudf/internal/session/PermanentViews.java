package io.sparkudf.internal.session;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;

/**
 * Lets a permanent view call the extension's functions. An older Spark refuses, as temporary, any
 * function that is not in its list of built-ins. That list is the whole JVM's, so our entries leave
 * it when the application ends.
 */
final class PermanentViews extends SparkListener {
  private final List<FunctionIdentifier> added = new ArrayList<>();

  private PermanentViews() {}

  static void allow(SparkSession spark, List<FunctionBuilder> builders) {
    if (!DirectCatalog.builtIn("f").equals(DirectCatalog.temporary("f"))) {
      // This Spark keeps temporary functions apart, and counts the extension's as built in.
      return;
    }
    PermanentViews entries = new PermanentViews();
    FunctionRegistry builtIns = FunctionRegistry$.MODULE$.builtin();
    synchronized (builtIns) {
      for (FunctionBuilder builder : builders) {
        FunctionIdentifier name = DirectCatalog.builtIn(builder.function.key());
        if (!builtIns.functionExists(name)) {
          builtIns.registerFunction(name, builder.info(), builder);
          entries.added.add(name);
        }
      }
    }
    if (!entries.added.isEmpty()) {
      spark.sparkContext().addSparkListener(entries);
    }
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    added.forEach(FunctionRegistry$.MODULE$.builtin()::dropFunction);
  }
}
