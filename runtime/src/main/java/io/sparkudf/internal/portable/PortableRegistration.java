package io.sparkudf.internal.portable;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.DriverClasses;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.exec.SparkErrors;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.ScalarBody;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.ValueType;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Registers functions as Spark's own UDFs, and says which calls those cannot take. */
public final class PortableRegistration {
  public static final String NEEDS_BUILDER =
      " need Spark's function builder, which the portable path lacks. Serve the function with"
          + " spark.sql.extensions=io.sparkudf.SparkUdfExtension and call it by name, or ";

  private PortableRegistration() {}

  /** Registers a function in its packed form. One that cannot work says so when it is called. */
  public static void register(SqlFunction function, SparkSession spark) {
    Signature signature = function.first();
    String name = function.name();
    String refusal = refusal(function);
    if (refusal != null) {
      registerRefusal(function, spark, refusal);
      return;
    }
    PortableInvoker call =
        new PortableInvoker(function, signature.isWide(), /* ofHelper= */ false, spark);
    Object udf =
        signature.isWide()
            ? UdfObjects.ofArity(1, call::apply)
            : ((ScalarBody) function.overloads().get(0)).newUdf(call);
    if (signature.isDeterministic() && isNullable(function)) {
      UdfObjects.register(spark, name, udf, SqlTypes.of(signature.result()));
    } else {
      spark.udf().register(name, named(function, udf));
    }
  }

  /** Registers a UDF that only says why the function cannot be called by name. */
  public static void registerRefusal(SqlFunction function, SparkSession spark, String refusal) {
    UdfObjects.register(
        spark,
        function.name(),
        UdfObjects.ofArity(arity(function), new Refusal(function.name(), refusal, spark)),
        SqlTypes.of(function.first().result()));
  }

  static UserDefinedFunction named(SqlFunction function, Object udf) {
    Signature signature = function.first();
    UserDefinedFunction named =
        UdfObjects.udf(udf, SqlTypes.of(signature.result())).withName(function.name());
    named = isNullable(function) ? named : named.asNonNullable();
    return signature.isDeterministic() ? named : named.asNondeterministic();
  }

  private static boolean isNullable(SqlFunction function) {
    return function.isNullOnFailure() || function.first().isNullable();
  }

  /** Why a SQL call cannot work on this path, if it cannot. */
  public static @Nullable String refusal(
      SqlFunction function, boolean named, List<DataType> given) {
    String refusal = refusal(function);
    if (refusal != null) {
      return refusal;
    }
    if (named) {
      return "named arguments" + NEEDS_BUILDER + "give the arguments in order.";
    }
    Signature signature = function.first();
    if (signature.isWide() || signature.isVarargs()) {
      return given.size() == arity(function) && isPack(given.get(given.size() - 1))
          ? null
          : "flat calls of wide and varargs functions"
              + NEEDS_BUILDER
              + "pack the arguments in struct(...), or use its helper.";
    }
    if (given.size() < arity(function) && signature.takes(given.size())) {
      return "optional arguments" + NEEDS_BUILDER + "give every argument, or use its helper.";
    }
    return given.size() == arity(function)
        ? null
        : "it was given " + given.size() + (given.size() == 1 ? " argument." : " arguments.");
  }

  private static boolean isPack(DataType type) {
    return type instanceof StructType || type instanceof ArrayType;
  }

  /** Why no SQL call of a function can work on this path, if none can. */
  private static @Nullable String refusal(SqlFunction function) {
    String refusal = refusalOfHelper(function);
    if (refusal != null) {
      return refusal;
    }
    return function.constantsInSql(function.first()).isEmpty()
        ? null
        : "constants in SQL" + NEEDS_BUILDER + "give them to its helper or its register method.";
  }

  static void requireHelper(SqlFunction function) {
    String refusal = refusalOfHelper(function);
    if (refusal != null) {
      throw new UnsupportedOperationException(function.refusal(refusal));
    }
  }

  /** Why not even a helper can call a function on this path, if it cannot. */
  private static @Nullable String refusalOfHelper(SqlFunction function) {
    if (function.overloads().size() > 1) {
      return "overloads" + NEEDS_BUILDER + "give each method its own name.";
    }
    Body body = function.overloads().get(0);
    if (body instanceof AggregateBody && ((AggregateBody) body).mayHoldVariables()) {
      return "aggregates whose state has a type variable"
          + NEEDS_BUILDER
          + "write the class for one concrete type.";
    }
    if (widensNumbers(function.first())) {
      return "several arguments for one variable that extends Number"
          + NEEDS_BUILDER
          + "declare them as Number.";
    }
    return function.first().result().isGeneric()
        ? "results whose type depends on a type variable"
            + NEEDS_BUILDER
            + "write the function for one concrete type."
        : null;
  }

  /** Whether analysis may have to bring numbers of several types to one. */
  private static boolean widensNumbers(Signature signature) {
    List<Member> columns = new ArrayList<>(signature.columns());
    if (signature.isVarargs()) {
      columns.add(columns.get(columns.size() - 1));
    }
    Set<String> seen = new HashSet<>();
    return !columns.stream().flatMap(PortableRegistration::numberVariablesIn).allMatch(seen::add);
  }

  private static Stream<String> numberVariablesIn(Member member) {
    ValueType type = member.type();
    return type.shape() == ValueType.Shape.VARIABLE && type.javaClass() == Number.class
        ? Stream.of(type.name())
        : type.members().stream().flatMap(PortableRegistration::numberVariablesIn);
  }

  /** The number of arguments with which a function is registered. */
  private static int arity(SqlFunction function) {
    Signature signature = function.first();
    int columns = signature.isWide() ? 1 : signature.columns().size();
    return Math.min(function.constantsInSql(signature).size() + columns, Signature.MAX_UDF_ARITY);
  }

  private static final class Refusal implements UdfObjects.Handler {
    private static final long serialVersionUID = 1L;

    private final String function;
    private final String problem;
    private final DriverClasses driverClasses;

    Refusal(String function, String problem, SparkSession spark) {
      this.function = function;
      this.problem = problem;
      this.driverClasses = DriverClasses.of(spark, Refusal.class);
    }

    @Override
    public Object apply(@Nullable Object[] values) {
      throw SparkErrors.readable(driverClasses, new SparkUdfException(function, problem, null));
    }
  }
}
