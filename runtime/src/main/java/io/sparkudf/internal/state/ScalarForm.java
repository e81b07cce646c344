package io.sparkudf.internal.state;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** A scalar or an array of primitives, which a {@link Codec} stores. */
final class ScalarForm extends Form {
  /** A longer text is worth storing only once. */
  private static final int SHORT_TEXT = 64;

  private final Codec codec;
  private final boolean isImmutable;

  ScalarForm(Class<?> type, Codec codec, boolean isImmutable) {
    super(type);
    this.codec = codec;
    this.isImmutable = isImmutable;
  }

  @Override
  void write(Object object, GraphWriter out) {
    codec.write(object, out.sink);
  }

  @Override
  @SuppressWarnings("SuspiciousSystemArraycopy")
  Object read(GraphReader in, @Nullable Object reusable) {
    Object value = codec.read(in.source);
    if (reusable == null
        || !type.isArray()
        || Array.getLength(reusable) != Array.getLength(value)) {
      return value;
    }
    System.arraycopy(value, 0, reusable, 0, Array.getLength(value));
    return reusable;
  }

  @Override
  boolean isValue(Object object) {
    return object instanceof String ? ((String) object).length() <= SHORT_TEXT : isImmutable;
  }

  @Override
  boolean hasOnlyValues() {
    return isImmutable && type != String.class;
  }
}
