package io.sparkudf.internal.direct;

import static java.util.stream.Collectors.groupingBy;

import io.sparkudf.internal.call.FunctionCatalog;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.portable.PortableCalls;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.SimpleFunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A session's functions, in Spark's own registry. */
final class DirectCatalog implements FunctionCatalog {
  private final SparkSession spark;
  private final boolean portable;
  private final FunctionRegistry registry;
  private final Set<String> builtIns = DirectPath.builtIns();
  private final Map<String, List<FunctionIdentifier>> existing;

  /** How this Spark qualifies the name of a temporary function. */
  private final FunctionIdentifier temporary;

  DirectCatalog(SparkSession spark, boolean portable) {
    this.spark = spark;
    this.portable = portable;
    this.registry = Reflected.registryOf(spark);
    this.existing =
        Reflected.functionsIn(registry).stream().collect(groupingBy(FunctionIdentifier::funcName));
    FunctionRegistry scratch = new SimpleFunctionRegistry();
    scratch.createOrReplaceTempFunction("f", arguments -> Literal.TrueLiteral(), "java_udf");
    this.temporary = Reflected.functionsIn(scratch).get(0);
  }

  @Override
  public boolean isBuiltIn(String key) {
    return builtIns.contains(key);
  }

  @Override
  public @Nullable String ownerOf(String key) {
    for (FunctionIdentifier identifier : existing.getOrDefault(key, Collections.emptyList())) {
      Option<ExpressionInfo> info = registry.lookupFunction(identifier);
      String owner = info.isDefined() ? FunctionCatalog.ownerIn(info.get().getClassName()) : null;
      if (owner != null) {
        return owner;
      }
    }
    return null;
  }

  @Override
  public void register(SqlFunction function) {
    FunctionIdentifier identifier =
        new FunctionIdentifier(function.key(), temporary.database(), temporary.catalog());
    // The registry's own lock, so that no other thread's query finds the function missing.
    synchronized (registry) {
      Builder builder = new Builder(function);
      if (portable) {
        registry.dropFunction(identifier);
        PortableCalls.register(function, spark);
        builder = new Builder(function, registry.lookupFunctionBuilder(identifier).get());
        // Spark warns of every function that is replaced.
        registry.dropFunction(identifier);
      } else if (isServed(function)) {
        return;
      }
      registry.registerFunction(identifier, builder.info(), builder);
    }
  }

  private boolean isServed(SqlFunction function) {
    for (FunctionIdentifier identifier :
        existing.getOrDefault(function.key(), Collections.emptyList())) {
      Option<?> found = registry.lookupFunctionBuilder(identifier);
      if (found.isDefined() && found.get() instanceof Builder) {
        Builder builder = (Builder) found.get();
        return builder.isDirect() && builder.function.equals(function);
      }
    }
    return false;
  }
}
