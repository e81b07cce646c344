package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.Registries;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.SimpleFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A session's functions, in Spark's own registry. */
final class DirectCatalog implements FunctionCatalog {
  private final SparkSession spark;
  private final boolean portable;
  private final FunctionRegistry registry;
  private final Set<String> builtIns = builtIns();

  DirectCatalog(SparkSession spark, boolean portable) {
    this.spark = spark;
    this.portable = portable;
    this.registry = Registries.stateOf(spark).functionRegistry();
  }

  /** A name as this Spark qualifies that of a temporary function. */
  static FunctionIdentifier temporary(String key) {
    FunctionRegistry scratch = new SimpleFunctionRegistry();
    scratch.createOrReplaceTempFunction(key, arguments -> Literal.TrueLiteral(), "java_udf");
    return Registries.functionsIn(scratch).get(0);
  }

  /** A name as this Spark qualifies that of its own or an extension's function. */
  static FunctionIdentifier builtIn(String key) {
    FunctionIdentifier any = FunctionRegistry$.MODULE$.functionSet().head();
    return new FunctionIdentifier(key, any.database(), any.catalog());
  }

  /** The lower-case names of Spark's own functions. */
  static Set<String> builtIns() {
    Set<String> names = new HashSet<>();
    for (Object identifiers :
        Arrays.<Object>asList(
            FunctionRegistry$.MODULE$.functionSet(),
            TableFunctionRegistry$.MODULE$.functionSet())) {
      Seqs.<FunctionIdentifier>toJava(identifiers)
          .forEach(identifier -> names.add(identifier.funcName()));
    }
    return names;
  }

  @Override
  public boolean isBuiltIn(String key) {
    return builtIns.contains(key);
  }

  @Override
  public @Nullable String ownerOf(String key) {
    Option<ExpressionInfo> info = registry.lookupFunction(identifierOf(key));
    return info.isDefined() ? FunctionCatalog.ownerIn(info.get().getClassName()) : null;
  }

  @Override
  public boolean wouldReach(SqlFunction function) {
    return true;
  }

  /** Spark 4.3 looks among its own and the extensions' functions before the temporary ones. */
  private FunctionIdentifier identifierOf(String key) {
    return isBuiltIn(key) || registry.functionExists(builtIn(key)) ? builtIn(key) : temporary(key);
  }

  @Override
  public void register(SqlFunction function) {
    FunctionIdentifier identifier = identifierOf(function.key());
    FunctionIdentifier temporary = temporary(function.key());
    FunctionKind kind = FunctionKind.of(function);
    // This is the registry's own lock, so no other thread's query finds the function missing.
    synchronized (registry) {
      FunctionBuilder builder = new FunctionBuilder(function);
      if (portable || !kind.capability().isPresent()) {
        registry.dropFunction(temporary);
        kind.registerPortable(function, spark);
        builder = new FunctionBuilder(function, registry.lookupFunctionBuilder(temporary).get());
      } else if (isServed(function, identifier)) {
        return;
      }
      // Spark warns of every function that is replaced.
      registry.dropFunction(temporary);
      registry.dropFunction(identifier);
      registry.registerFunction(identifier, builder.info(), builder);
      kind.registered(builder, identifier, spark);
    }
  }

  private boolean isServed(SqlFunction function, FunctionIdentifier identifier) {
    Option<?> found = registry.lookupFunctionBuilder(identifier);
    if (!found.isDefined() || !(found.get() instanceof FunctionBuilder)) {
      return false;
    }
    FunctionBuilder builder = (FunctionBuilder) found.get();
    return builder.isDirect() && builder.function.equals(function);
  }
}
