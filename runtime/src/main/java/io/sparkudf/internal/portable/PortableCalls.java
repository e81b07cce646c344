package io.sparkudf.internal.portable;

import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.conversion.VarargsConversion;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns functions into Spark's own UDFs. */
public final class PortableCalls {
  private static final String NEEDS_BUILDER =
      " Spark's function builder, which the portable path lacks. Serve the function with"
          + " spark.sql.extensions=io.sparkudf.SparkUdfExtension and call it by name";

  /**
   * Spark compares UDFs by identity, so equal helper calls must share one. An entry lasts as long
   * as some plan holds its wrapper.
   */
  private static final Map<Object, WeakReference<UserDefinedFunction>> SHARED = new WeakHashMap<>();

  private PortableCalls() {}

  private static String needsBuilder(String what, String orElse) {
    return what + " need" + NEEDS_BUILDER + ", or " + orElse + ".";
  }

  /** The column of a helper call. */
  public static Column column(
      SqlFunction function, Column[] columns, @Nullable SparkSession spark) {
    if (function.overloads().size() > 1) {
      throw new UnsupportedOperationException(function.refusal(overloadsRefusal()));
    }
    Signature signature = function.first();
    Column[] arguments = columns;
    if (signature.varargs() != null) {
      int last = signature.columns().size() - 1;
      arguments = Arrays.copyOf(columns, last + 1);
      arguments[last] = struct(Arrays.copyOfRange(columns, last, columns.length));
    }
    boolean packed = arguments.length > Signature.MAX_UNNAMED_UDF_ARITY;
    if (packed) {
      arguments = new Column[] {struct(arguments)};
    }
    Wrapper wrapper =
        Wrappers.of(arguments.length, new PortableCall(function, packed, null, spark));
    UserDefinedFunction udf = udf(function, wrapper);
    if (signature.isDeterministic()) {
      udf =
          shared(
              Arrays.asList(function, Arrays.asList(columns.clone()), wrapper.context()),
              udf,
              wrapper);
    }
    return udf.apply(arguments);
  }

  private static UserDefinedFunction shared(Object key, UserDefinedFunction udf, Wrapper wrapper) {
    synchronized (SHARED) {
      WeakReference<UserDefinedFunction> entry = SHARED.get(key);
      UserDefinedFunction known = entry == null ? null : entry.get();
      if (known != null) {
        return known;
      }
      SHARED.remove(key);
      SHARED.put(key, new WeakReference<>(udf));
      wrapper.retain(key, udf);
      return udf;
    }
  }

  /** Never {@code array}, in which Spark would first coerce all columns to one type. */
  private static Column struct(Column[] columns) {
    Column[] namesAndValues = new Column[2 * columns.length];
    Arrays.setAll(
        namesAndValues,
        i -> i % 2 == 0 ? functions.lit(VarargsConversion.PACKED_FIELD + i / 2) : columns[i / 2]);
    return functions.callUDF("named_struct", namesAndValues);
  }

  /** Why a SQL call cannot work on this path, if it cannot. */
  public static @Nullable String refusal(
      SqlFunction function, boolean named, List<DataType> given) {
    String refusal = refusal(function);
    if (refusal != null) {
      return refusal;
    }
    if (named) {
      return needsBuilder("named arguments", "give the arguments in order");
    }
    boolean packs = function.first().isWide() || function.first().varargs() != null;
    if (given.size() != arity(function) && !packs) {
      return "it was given " + given.size() + (given.size() == 1 ? " argument." : " arguments.");
    }
    return packs && (given.size() != arity(function) || !isPack(given.get(given.size() - 1)))
        ? needsBuilder(
            "flat calls of wide and varargs functions",
            "pack the arguments in struct(...), or use its helper")
        : null;
  }

  private static boolean isPack(DataType type) {
    return type instanceof StructType || type instanceof ArrayType;
  }

  /** Why no SQL call of a function can work on this path, if none can. */
  private static @Nullable String refusal(SqlFunction function) {
    if (function.overloads().size() > 1) {
      return overloadsRefusal();
    }
    return function.constantsInSql(function.first()).isEmpty()
        ? null
        : needsBuilder("constants in SQL", "give them to its helper or its register method");
  }

  private static String overloadsRefusal() {
    return needsBuilder("overloads", "give each method its own name");
  }

  /** The number of arguments with which a function is registered. */
  private static int arity(SqlFunction function) {
    Signature signature = function.first();
    int columns = signature.isWide() ? 1 : signature.columns().size();
    return Math.min(function.constantsInSql(signature).size() + columns, Signature.MAX_UDF_ARITY);
  }

  /** Registers a function in its packed form. One that cannot work says so when it is called. */
  public static void register(SqlFunction function, SparkSession spark) {
    Signature signature = function.first();
    String refusal = refusal(function);
    Wrapper wrapper =
        Wrappers.of(
            arity(function), new PortableCall(function, signature.isWide(), refusal, spark));
    if (signature.isDeterministic() || refusal != null) {
      UdfOverloads.register(spark, function.name(), wrapper, signature.result().sqlType());
    } else {
      spark.udf().register(function.name(), udf(function, wrapper));
    }
  }

  private static UserDefinedFunction udf(SqlFunction function, Wrapper wrapper) {
    Signature signature = function.first();
    UserDefinedFunction udf =
        UdfOverloads.udf(wrapper, signature.result().sqlType()).withName(function.name());
    return signature.isDeterministic() ? udf : udf.asNondeterministic();
  }
}
