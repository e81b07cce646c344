package io.sparkudf.internal.types;

import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** One row of the table of types: how a Java class converts to and from standard values. */
final class Scalar {
  /** One direction. It gives null for a value of a class that it does not take. */
  interface Conversion<F, T> {
    @Nullable T apply(F value, Slot slot);
  }

  final DataType sqlType;

  /** This gives the {@link Distance} from the type of an argument. */
  final ToIntFunction<DataType> distance;

  final Conversion<Object, ?> toJava;

  /** Gives exactly the value that SQL will hold: rounded, checked, and shared with no one. */
  final Conversion<Object, ?> toSql;

  /** Whether different Java values are always different in SQL, as a map's keys must be. */
  final boolean keepsValuesApart;

  Scalar(
      DataType sqlType,
      ToIntFunction<DataType> distance,
      Conversion<Object, ?> toJava,
      Conversion<Object, ?> toSql,
      boolean keepsValuesApart) {
    this.sqlType = sqlType;
    this.distance = distance;
    this.toJava = toJava;
    this.toSql = toSql;
    this.keepsValuesApart = keepsValuesApart;
  }

  /** A class that is its own standard value, and takes no other kind of SQL type. */
  @SuppressWarnings("unchecked") // The table pairs each kind with a check of its class.
  static <T> Scalar standard(SqlKind kind, Conversion<T, T> fit) {
    return new Scalar(
        kind.sqlType(),
        given -> SqlKind.of(given) == kind ? Distance.EXACT : Distance.NONE,
        (value, slot) -> kind.valueClass().isInstance(value) ? value : null,
        (value, slot) -> fit.apply((T) value, slot),
        kind == SqlKind.STRING || kind == SqlKind.BOOLEAN || kind == SqlKind.DATE);
  }

  /** Another class, which converts by way of this one. */
  @SuppressWarnings("unchecked") // The table pairs each class with functions of it.
  <B, T> Scalar via(Conversion<B, T> fromBase, Function<T, B> toBase) {
    return new Scalar(
        sqlType,
        distance,
        (value, slot) -> {
          Object base = toJava.apply(value, slot);
          return base == null ? null : fromBase.apply((B) base, slot);
        },
        (value, slot) -> toSql.apply(toBase.apply((T) value), slot),
        false);
  }
}
