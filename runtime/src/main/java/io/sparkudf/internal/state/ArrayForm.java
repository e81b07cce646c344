package io.sparkudf.internal.state;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array of objects. */
final class ArrayForm extends Form {
  ArrayForm(Class<?> type) {
    super(type);
  }

  @Override
  void write(Object object, GraphWriter out) throws Throwable {
    Object[] array = (Object[]) object;
    out.sink.unsigned(array.length);
    out.created();
    for (Object element : array) {
      out.write(element, "[]");
    }
  }

  @Override
  Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
    int length = in.source.size();
    @Nullable Object[] array =
        (Object[])
            (reusable != null && Array.getLength(reusable) == length
                ? reusable
                : Array.newInstance(type.getComponentType(), length));
    in.created(array);
    for (int i = 0; i < length; i++) {
      array[i] = in.read("[]");
    }
    return array;
  }
}
