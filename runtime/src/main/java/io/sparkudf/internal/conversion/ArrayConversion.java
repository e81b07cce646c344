package io.sparkudf.internal.conversion;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** A Java array, of primitives or of references. */
final class ArrayConversion extends SequenceConversion {
  private final Class<?> elementClass;

  ArrayConversion(Member element, Class<?> elementClass) {
    super(element);
    this.elementClass = elementClass;
  }

  Object newArray(int length) {
    return Array.newInstance(elementClass, length);
  }

  @Override
  Reader elementsReader(Source parent, Source source, Settings settings) {
    MemberReader reader = new MemberReader(element, source, settings, "");
    Primitive kind = element.conversion().primitive();
    if (kind == null) {
      return container -> {
        Object[] array = (Object[]) newArray(parent.size(container));
        return readAll(reader, container, array) ? array : null;
      };
    }
    return container -> {
      Object copy = reader.copyPrimitives(container);
      return copy != null ? copy : readEach(kind, reader, container, parent.size(container));
    };
  }

  private @Nullable Object readEach(Primitive kind, MemberReader reader, Object container, int size)
      throws Throwable {
    Object array = newArray(size);
    for (int i = 0; i < size; i++) {
      if (reader.refusesNullAt(container, i)) {
        return null;
      }
      kind.store(array, i, reader.readBits(container, i));
    }
    return array;
  }

  @Override
  public Object write(Object value, Sink sink) throws Throwable {
    Primitive kind = element.conversion().primitive();
    return kind == null ? writeAll(element, (Object[]) value, sink) : sink.primitives(kind, value);
  }
}
