package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Registries;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.lang.reflect.Constructor;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.unsafe.Platform;
import scala.Function1;
import scala.Option;
import scala.Tuple3;

/** Makes the generator of a call, and lets a function be called in {@code FROM}. */
public final class TableCalls {
  private static final Constructor<?> GENERATE = Reflection.constructor(Generate.class, 6);

  private TableCalls() {}

  /** The generator for what {@link Calls} has made of a table function. */
  public static Expression generator(Expression call) {
    return WrittenTableCall.of(call);
  }

  public static void register(
      SparkSession spark,
      FunctionIdentifier name,
      ExpressionInfo info,
      Function1<scala.collection.Seq<Expression>, Expression> generators) {
    TableFunctionRegistry registry = Registries.stateOf(spark).tableFunctionRegistry();
    synchronized (registry) {
      // Spark warns of every function that is replaced.
      registry.dropFunction(name);
      registry.registerFunction(name, info, relations(name, generators));
    }
  }

  public static void inject(
      SparkSessionExtensions extensions,
      FunctionIdentifier name,
      ExpressionInfo info,
      Function1<scala.collection.Seq<Expression>, Expression> generators) {
    extensions.injectTableFunction(new Tuple3<>(name, info, relations(name, generators)));
  }

  private static Function1<scala.collection.Seq<Expression>, LogicalPlan> relations(
      FunctionIdentifier name, Function1<scala.collection.Seq<Expression>, Expression> generators) {
    return arguments -> {
      requireNotDropped(name.funcName());
      return Reflection.invoke(
          GENERATE,
          null,
          generators.apply(arguments),
          Seqs.empty(),
          false,
          Option.empty(),
          Seqs.empty(),
          new OneRowRelation());
    };
  }

  /** DROP FUNCTION removes a name from only the first of the two registries that hold it. */
  private static void requireNotDropped(String name) {
    if (Registries.functionsIn(Registries.stateOf(SparkSession.active()).functionRegistry())
        .stream()
        .noneMatch(function -> function.funcName().equals(name))) {
      Platform.throwException(new NoSuchFunctionException("session", name));
    }
  }
}
