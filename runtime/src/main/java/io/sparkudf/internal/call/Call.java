package io.sparkudf.internal.call;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call in a query, but for its columns. The name by which it was made does not affect equality.
 */
public final class Call implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final UdfMethod method;
  private final boolean nullOnFailure;
  private final Constants constants;
  private final TaskLocal<Instance> instance = new TaskLocal<>();

  public Call(SqlFunction function, UdfMethod method, Constants constants) {
    this.name = function.name();
    this.method = method;
    this.nullOnFailure = function.isNullOnFailure();
    this.constants = constants;
  }

  public String name() {
    return name;
  }

  public UdfMethod method() {
    return method;
  }

  public Signature signature() {
    return method.signature();
  }

  public boolean isNullOnFailure() {
    return nullOnFailure;
  }

  public Constants constants() {
    return constants;
  }

  Instance instance() {
    Instance known = instance.get();
    return known != null ? known : instance.set(new Instance(name, method, constants));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Call)) {
      return false;
    }
    Call that = (Call) other;
    return method.equals(that.method)
        && nullOnFailure == that.nullOnFailure
        && constants.equals(that.constants);
  }

  @Override
  public int hashCode() {
    return Objects.hash(method, nullOnFailure, constants);
  }
}
