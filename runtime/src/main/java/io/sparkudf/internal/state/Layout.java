package io.sparkudf.internal.state;

import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a type in a state of format 1. It gives trees, in which a struct, an array or a map is an
 * array of its members, and a map's keys and values alternate.
 */
final class Layout {
  private final ValueType.Shape shape;
  private final boolean nullable;
  private final @Nullable Codec whole;
  private final Layout[] members;

  /** A struct's fields in the order of their names, which is how they are stored. */
  private final int[] order;

  Layout(ValueType type, Function<ValueType, Codec> variables) {
    List<Member> declared = type.members();
    this.shape = type.shape();
    this.nullable = type.acceptsNull();
    this.members =
        declared.stream().map(each -> new Layout(each.type(), variables)).toArray(Layout[]::new);
    this.order =
        IntStream.range(0, declared.size())
            .boxed()
            .sorted(Comparator.comparing(i -> declared.get(i).name()))
            .mapToInt(i -> i)
            .toArray();
    this.whole = shape == ValueType.Shape.VARIABLE ? variables.apply(type) : inOnePiece(type);
  }

  /** The codec of a type that is a leaf of the tree: a scalar, or an array of primitives. */
  private static @Nullable Codec inOnePiece(ValueType type) {
    if (type.sqlType() instanceof UserDefinedType) {
      return SparkValueCodec.of((UserDefinedType<?>) type.sqlType());
    }
    if (type.shape() == ValueType.Shape.ARRAY) {
      ValueType element = type.members().get(0).type();
      boolean isBulk = !element.acceptsNull() && element.javaClass() != Character.class;
      return isBulk ? new PrimitiveArrayCodec(element.javaClass()) : null;
    }
    return type.shape() == ValueType.Shape.SCALAR ? ScalarCodecs.of(type.javaClass()) : null;
  }

  Object read(Source source) {
    if (whole != null) {
      return whole.read(source);
    }
    if (shape == ValueType.Shape.STRUCT) {
      @Nullable Object[] fields = new Object[members.length];
      for (int field : order) {
        fields[field] = members[field].readMember(source);
      }
      return fields;
    }
    @Nullable Object[] values = new Object[source.size() * members.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = member(i).readMember(source);
    }
    return values;
  }

  private @Nullable Object readMember(Source source) {
    return nullable && source.fixed(1) == 0 ? null : read(source);
  }

  /** An array's element, or a map's key or value. */
  private Layout member(int index) {
    return members[index & (members.length - 1)];
  }
}
