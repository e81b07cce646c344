package io.sparkudf.internal.conversion;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes objects that are equal exactly where SQL takes two map keys for the same. */
final class KeySink implements Sink {
  static final Sink INSTANCE = new KeySink();

  private KeySink() {}

  @Override
  public Object scalar(Object plain) {
    if (plain instanceof Double || plain instanceof Float) {
      // Adding zero turns -0.0 into 0.0.
      return ((Number) plain).doubleValue() + 0.0;
    }
    return plain instanceof byte[] ? ByteBuffer.wrap((byte[]) plain) : plain;
  }

  @Override
  public Object primitives(Primitive kind, Object array) {
    return IntStream.range(0, Array.getLength(array))
        .mapToObj(i -> scalar(Array.get(array, i)))
        .collect(toList());
  }

  @Override
  public Object userDefined(Object value) {
    return value;
  }

  @Override
  public Sink child(int index) {
    return this;
  }

  @Override
  public Container open(int size) {
    List<@Nullable Object> members = new ArrayList<>(size);
    return new Container() {
      @Override
      public void set(int index, @Nullable Object sqlValue) {
        members.add(sqlValue);
      }

      @Override
      public void setBits(int index, Primitive kind, long bits) {
        members.add(scalar(kind.box(bits)));
      }

      @Override
      public Object close() {
        return members;
      }
    };
  }
}
