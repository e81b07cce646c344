package io.sparkudf.internal.conversion;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/** One Java type, with its SQL type and the way between them. Immutable. */
public abstract class Conversion {
  private final DataType sqlType;

  Conversion(DataType sqlType) {
    this.sqlType = sqlType;
  }

  public final DataType sqlType() {
    return sqlType;
  }

  /** The type as messages and signatures show it. */
  public String wanted() {
    return Display.type(sqlType);
  }

  /**
   * How far an argument's type is from this one, on the scale of {@link Distance}.
   *
   * @throws ConversionException if the argument cannot be converted
   */
  public final int distance(DataType given, Settings settings) {
    return given instanceof NullType ? Distance.EXACT : distanceOfTyped(given, settings);
  }

  abstract int distanceOfTyped(DataType given, Settings settings);

  public final boolean accepts(DataType given, Settings settings) {
    try {
      distance(given, settings);
      return true;
    } catch (ConversionException e) {
      return false;
    }
  }

  public abstract Reader reader(Source source, Settings settings);

  /** The SQL value of a Java value; null for an empty {@code Optional}. */
  public abstract @Nullable Object write(Object value, Sink sink) throws Throwable;

  /** The kind of a Java primitive, which cannot be null; null for every reference type. */
  public @Nullable Primitive primitive() {
    return null;
  }

  /** Whether an accepted type's plain values are the Java values as they are. */
  public boolean isPlainValueOf(DataType given) {
    return false;
  }

  /** What stands for NULL in a reference type. */
  public @Nullable Object whenNull() {
    return null;
  }

  /** Whether a value of an accepted type may hold, inside it, a NULL that this type cannot. */
  public boolean mayRefuseNullInside(DataType given, Settings settings) {
    return false;
  }

  /** The conversion of the value itself, which for an {@code Optional} is that of its content. */
  public Conversion content() {
    return this;
  }

  final ConversionException wrongType(DataType given) {
    return ConversionException.wrongType(wanted(), given);
  }
}
