package io.sparkudf.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.portable.DefaultedConstants;
import io.sparkudf.internal.portable.PortableInvoker;
import io.sparkudf.internal.session.Dispatcher;
import io.sparkudf.internal.session.Providers;
import io.sparkudf.internal.session.Registration;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.WrapperCall;
import io.sparkudf.internal.types.Sessions;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Gathers what a generated helper, register method or wrapper was given, and acts on it. */
public final class FunctionRef {
  private final List<Body> overloads;
  private final List<@Nullable Object> constants = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private boolean nullOnFailure;

  private FunctionRef(Body[] overloads) {
    this.overloads = Arrays.asList(overloads);
  }

  /** The overloads all take the constants that will be given, and have defaults for any others. */
  public static FunctionRef of(Body... overloads) {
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
    SqlFunction function =
        function(
            name(),
            overloads.stream()
                .filter(body -> body.signature().takes(columns.size()))
                .collect(toList()));
    if (columns.contains(null)) {
      throw new IllegalArgumentException(
          function.refusal("a Column is null; for SQL's NULL, pass lit(null)."));
    }
    return Dispatcher.column(function, columns.toArray(new Column[0]));
  }

  public void register(SparkSession spark, String name) {
    Dispatcher.register(spark, function(Registration.requireCallable(name), overloads));
  }

  /** The {@code RETURN_TYPE} of a wrapper, which is the first thing that a wrapper asks for. */
  public DataType returnType() {
    Providers.initialiseCompanionOf(overloads.get(0));
    return SqlTypes.of(overloads.get(0).signature().result());
  }

  public WrapperCall forWrapper() {
    return PortableInvoker.of(function(name(), overloads));
  }

  private String name() {
    return (nullOnFailure ? Registration.TRY : "") + overloads.get(0).signature().name();
  }

  private SqlFunction function(String name, List<Body> bodies) {
    SqlFunction function =
        new SqlFunction(name, bodies, nullOnFailure).withConstants(constants.toArray());
    if (bodies.stream().allMatch(body -> body.signature().constants().size() == constants.size())) {
      return function;
    }
    return function.withConstants(
        new DefaultedConstants(
            requireNonNull(function.fixedConstants()),
            constants.size(),
            Sessions.settingsOf(Sessions.current())));
  }
}
