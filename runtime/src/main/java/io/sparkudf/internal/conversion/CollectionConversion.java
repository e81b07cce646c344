package io.sparkudf.internal.conversion;

import java.util.Collection;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** {@code List}, {@code Collection} or {@code Set}. An argument is mutable and keeps its order. */
final class CollectionConversion extends SequenceConversion {
  private final IntFunction<Collection<@Nullable Object>> newCollection;

  CollectionConversion(
      Conversion element, IntFunction<Collection<@Nullable Object>> newCollection) {
    super(Member.of(STEP, element));
    this.newCollection = newCollection;
  }

  @Override
  Reader elementsReader(Source parent, Source source, Settings settings) {
    MemberReader reader = new MemberReader(element, source, settings, "");
    return container -> {
      int size = parent.size(container);
      Collection<@Nullable Object> collection = newCollection.apply(size);
      Object primitives = reader.copyPrimitives(container);
      if (primitives != null) {
        for (int i = 0; i < size; i++) {
          collection.add(reader.load(primitives, i));
        }
        return collection;
      }
      for (int i = 0; i < size; i++) {
        if (source.isNull(container, i)) {
          collection.add(reader.whenNull());
          continue;
        }
        Object value = reader.read(source.get(container, i));
        if (value == null) {
          return null;
        }
        collection.add(value);
      }
      return collection;
    };
  }

  @Override
  public Object write(Object value, Sink sink) throws Throwable {
    return writeAll(element, ((Collection<?>) value).toArray(), sink);
  }
}
