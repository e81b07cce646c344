package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistryBase;
import org.apache.spark.sql.catalyst.analysis.SimpleFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.SimpleTableFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry$;

/**
 * Lets a permanent view call the extension's functions. An older Spark refuses, as temporary, any
 * function that is not in its list of built-ins. That list is the whole JVM's, so our entries leave
 * it when the application ends.
 */
final class PermanentViews extends SparkListener {
  private final List<Runnable> removals = new ArrayList<>();

  private PermanentViews() {}

  /** {@code functions} have been injected into {@code extensions}. */
  static void allow(
      SparkSession spark, SparkSessionExtensions extensions, List<SqlFunction> functions) {
    if (!DirectCatalog.builtIn("f").equals(DirectCatalog.temporary("f"))) {
      // This Spark keeps temporary functions apart, and counts the extension's as built in.
      return;
    }
    // With the very same entries, a later session does not warn that the extension replaces them.
    FunctionRegistry scalars = extensions.registerFunctions(new SimpleFunctionRegistry());
    TableFunctionRegistry tables =
        extensions.registerTableFunctions(new SimpleTableFunctionRegistry());
    PermanentViews entries = new PermanentViews();
    for (SqlFunction function : functions) {
      FunctionIdentifier name = DirectCatalog.builtIn(function.key());
      entries.copy(name, scalars, FunctionRegistry$.MODULE$.builtin());
      entries.copy(name, tables, TableFunctionRegistry$.MODULE$.builtin());
    }
    if (!entries.removals.isEmpty()) {
      spark.sparkContext().addSparkListener(entries);
    }
  }

  private <T> void copy(
      FunctionIdentifier name, FunctionRegistryBase<T> injected, FunctionRegistryBase<T> builtIns) {
    synchronized (builtIns) {
      if (injected.functionExists(name) && !builtIns.functionExists(name)) {
        builtIns.registerFunction(
            name, injected.lookupFunction(name).get(), injected.lookupFunctionBuilder(name).get());
        removals.add(() -> builtIns.dropFunction(name));
      }
    }
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    removals.forEach(Runnable::run);
  }
}
