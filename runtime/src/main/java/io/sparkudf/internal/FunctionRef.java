package io.sparkudf.internal;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.call.UdfMethod;
import io.sparkudf.internal.portable.PortableCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Gathers what a generated helper, register method or wrapper was given, and acts on it. */
public final class FunctionRef {
  private final List<UdfMethod> overloads;
  private final List<@Nullable Object> constants = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private boolean nullOnFailure;

  private FunctionRef(UdfMethod[] overloads) {
    this.overloads = Arrays.asList(overloads);
  }

  /** The overloads all take constants of the same types. */
  public static FunctionRef of(UdfMethod... overloads) {
    return new FunctionRef(overloads);
  }

  public FunctionRef nullOnFailure() {
    nullOnFailure = true;
    return this;
  }

  public FunctionRef constant(@Nullable Object value) {
    constants.add(value);
    return this;
  }

  /** A column that comes before the varargs. */
  public FunctionRef column(Column column) {
    columns.add(column);
    return this;
  }

  public Column call(Column... remaining) {
    Collections.addAll(columns, remaining);
    List<UdfMethod> fitting = overloads.stream().filter(this::takesTheColumns).collect(toList());
    SqlFunction function = function(name(), fitting);
    if (columns.contains(null)) {
      throw new IllegalArgumentException(
          function.refusal("a Column is null; for SQL's NULL, pass lit(null)."));
    }
    return Paths.column(function, columns.toArray(new Column[0]));
  }

  private boolean takesTheColumns(UdfMethod overload) {
    Signature signature = overload.signature();
    int count = signature.columns().size();
    return signature.varargs() == null ? columns.size() == count : columns.size() >= count - 1;
  }

  public void register(SparkSession spark, String name) {
    Paths.register(
        spark, Collections.singletonList(function(Registration.requireCallable(name), overloads)));
  }

  public PortableCall forWrapper() {
    initialise(overloads.get(0).getClass().getEnclosingClass());
    return PortableCall.of(function(name(), overloads));
  }

  /**
   * A companion checks the runtime's version as it starts, and a nested class does not start it.
   */
  private static void initialise(Class<?> companion) {
    try {
      Class.forName(companion.getName(), true, companion.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new LinkageError(companion + " is not where it was loaded from", e);
    }
  }

  private String name() {
    return (nullOnFailure ? Registration.TRY : "") + overloads.get(0).signature().name();
  }

  private SqlFunction function(String name, List<UdfMethod> methods) {
    return new SqlFunction(name, methods, nullOnFailure).withConstants(constants.toArray());
  }
}
