package io.sparkudf.internal.portable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.cursors.JavaRow;
import io.sparkudf.internal.cursors.RowBinaries;
import io.sparkudf.internal.types.SqlEquality;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.jspecify.annotations.Nullable;

/** The values of parameters whose Java type says nothing of their SQL type. */
final class UntypedValues {
  private UntypedValues() {}

  /**
   * An {@code Object} parameter gets a standard value, a {@code List}, a {@code Map} or a {@code
   * Row}.
   */
  static @Nullable Object natural(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof Number) {
      return value;
    }
    if (value instanceof Row) {
      Row row = (Row) value;
      @Nullable Object[] fields = new Object[row.length()];
      Arrays.setAll(fields, i -> natural(row.get(i)));
      return new JavaRow(fields, SparkValues.schemaOf(row));
    }
    Object[] elements = SparkValues.elements(value);
    if (elements != null) {
      return Arrays.stream(elements)
          .map(UntypedValues::natural)
          .collect(Collectors.toCollection(ArrayList::new));
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    return SparkValues.forEachEntry(value, (key, each) -> map.put(natural(key), natural(each)))
        ? map
        : SparkValues.standard(value);
  }

  /** Returns what a type variable gets, or null if the value is outside its bound. */
  static @Nullable Object opaque(Object value, Class<?> bound) {
    if (bound == Row.class) {
      return value instanceof Row ? new OpaqueRow(RowBinaries.unshare((Row) value)) : null;
    }
    Object natural = requireNonNull(natural(value));
    if (bound == Number.class) {
      return natural instanceof Number ? natural : null;
    }
    return bound == Object.class || isOrdered(natural) ? new Opaque(natural) : null;
  }

  private static boolean isOrdered(@Nullable Object natural) {
    List<?> members = membersOf(natural);
    return members != null
        ? members.stream().allMatch(UntypedValues::isOrdered)
        : natural == null
            || natural instanceof Comparable
            || natural instanceof byte[]
            || natural instanceof Period;
  }

  /** What an array or a struct holds; null for any other value. */
  private static @Nullable List<?> membersOf(@Nullable Object natural) {
    if (natural instanceof Row) {
      return Arrays.asList(SparkValues.fields((Row) natural));
    }
    return natural instanceof List ? (List<?>) natural : null;
  }

  /** No analysis has widened the arguments, so numbers of all types compare by their values. */
  private static @Nullable Object keyOf(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (value instanceof Number) {
      return SqlEquality.keyAmongAnyNumbers(value);
    }
    if (value instanceof Row) {
      return keyOf(natural(SparkValues.fields((Row) value)));
    }
    if (value instanceof List) {
      return ((List<?>) value).stream().map(UntypedValues::keyOf).collect(toList());
    }
    if (value instanceof Map) {
      Map<@Nullable Object, @Nullable Object> keys = new HashMap<>();
      ((Map<?, ?>) value).forEach((key, each) -> keys.put(keyOf(key), keyOf(each)));
      return keys;
    }
    return SqlEquality.keyOf(value);
  }

  private static final class Opaque implements Comparable<Opaque> {
    private final Object value;
    private final Object key;

    Opaque(Object value) {
      this.value = value;
      this.key = requireNonNull(keyOf(value));
    }

    @Override
    @SuppressWarnings("unchecked") // Two types for one variable fail here, on their row.
    public int compareTo(Opaque other) {
      List<?> members = membersOf(value);
      if (members != null) {
        return compareInTurn(members, requireNonNull(membersOf(other.value)));
      }
      if (value instanceof String || value instanceof byte[]) {
        return compareUnsigned(bytes(), other.bytes());
      }
      if (value instanceof Period) {
        return Long.compare(
            ((Period) value).toTotalMonths(), ((Period) other.value).toTotalMonths());
      }
      // Only an infinity or NaN is still a double.
      return key instanceof Double || other.key instanceof Double
          ? Double.compare(((Number) key).doubleValue(), ((Number) other.key).doubleValue())
          : ((Comparable<Object>) key).compareTo(other.key);
    }

    /** A NULL comes first, and so does an array that another starts with. */
    private static int compareInTurn(List<?> ones, List<?> others) {
      for (int i = 0; i < Math.min(ones.size(), others.size()); i++) {
        Object one = ones.get(i);
        Object other = others.get(i);
        int order =
            one == null || other == null
                ? Boolean.compare(one != null, other != null)
                : new Opaque(one).compareTo(new Opaque(other));
        if (order != 0) {
          return order;
        }
      }
      return ones.size() - others.size();
    }

    private static int compareUnsigned(byte[] one, byte[] other) {
      for (int i = 0; i < Math.min(one.length, other.length); i++) {
        if (one[i] != other[i]) {
          return Byte.toUnsignedInt(one[i]) - Byte.toUnsignedInt(other[i]);
        }
      }
      return one.length - other.length;
    }

    /** SQL orders text by its UTF-8, and Java by its UTF-16. */
    private byte[] bytes() {
      return value instanceof String ? ((String) value).getBytes(UTF_8) : (byte[]) value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Opaque && key.equals(((Opaque) other).key);
    }

    @Override
    public int hashCode() {
      return key.hashCode();
    }

    @Override
    public String toString() {
      return value instanceof byte[] ? Arrays.toString((byte[]) value) : value.toString();
    }
  }

  private static final class OpaqueRow extends GenericRowWithSchema {
    private static final long serialVersionUID = 1L;

    OpaqueRow(Row row) {
      super(SparkValues.fields(row), row.schema());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof OpaqueRow && Objects.equals(keyOf(this), keyOf(other));
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(keyOf(this));
    }
  }
}
