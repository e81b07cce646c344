package io.sparkudf.internal.bind;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.types.Sessions;
import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What a call calls: one overload with its constants. Its name does not affect equality. */
public final class Callee implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final Body body;
  private final boolean nullOnFailure;
  private final Constants constants;
  private final DriverClasses driverClasses;

  public Callee(SqlFunction function, Body body, Constants constants) {
    this(function, body, constants, Sessions.current());
  }

  public Callee(
      SqlFunction function, Body body, Constants constants, @Nullable SparkSession spark) {
    this.driverClasses = DriverClasses.of(spark, body.getClass());
    this.name = function.name();
    this.body = body;
    this.nullOnFailure = function.isNullOnFailure();
    this.constants = constants;
  }

  public String name() {
    return name;
  }

  public Body body() {
    return body;
  }

  public Signature signature() {
    return body.signature();
  }

  public boolean isNullOnFailure() {
    return nullOnFailure;
  }

  public Constants constants() {
    return constants;
  }

  public DriverClasses driverClasses() {
    return driverClasses;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Callee)) {
      return false;
    }
    Callee that = (Callee) other;
    return body.equals(that.body)
        && nullOnFailure == that.nullOnFailure
        && constants.equals(that.constants);
  }

  @Override
  public int hashCode() {
    return Objects.hash(body, nullOnFailure, constants);
  }
}
