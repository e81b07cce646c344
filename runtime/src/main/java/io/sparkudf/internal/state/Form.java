package io.sparkudf.internal.state;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the objects of one class are stored. For one thread. */
abstract class Form {
  /** The class itself or, for an adapter, the one that it declares. */
  final Class<?> type;

  /** What stands for the form in the bytes, or 0 if its name does. */
  int tag;

  /** The objects of this form that come back as themselves, or null if there are none. */
  @Nullable Map<Object, Landmark> landmarks;

  Form(Class<?> type) {
    this.type = type;
  }

  /** Calls {@link GraphWriter#created} as soon as the reader will have the object. */
  abstract void write(Object object, GraphWriter out) throws Throwable;

  /**
   * Calls {@link GraphReader#created} where the writer called its counterpart.
   *
   * @param reusable an object of this form that may be given the contents, in place of a new one
   */
  abstract Object read(GraphReader in, @Nullable Object reusable) throws Throwable;

  /** Whether an object is immutable and holds no other, so that its identity is not kept. */
  boolean isValue(Object object) {
    return hasOnlyValues();
  }

  boolean hasOnlyValues() {
    return false;
  }

  /** A text that changes if the class does so that its stored objects would be misread. */
  String layout() {
    return "";
  }

  interface Writer<T> {
    void write(T object, GraphWriter out) throws Throwable;
  }

  interface Reader {
    Object read(GraphReader in) throws Throwable;
  }

  /** The form of an object that is made once its parts have been read. */
  @SuppressWarnings("unchecked") // A form gets only objects of its class.
  static <T> Form of(Class<? extends T> type, Writer<T> writer, Reader reader) {
    return new Form(type) {
      @Override
      void write(Object object, GraphWriter out) throws Throwable {
        writer.write((T) object, out);
      }

      @Override
      Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
        return reader.read(in);
      }
    };
  }

  static Form refusing(Class<?> type, String why) {
    return of(
        type,
        (object, out) -> {
          throw Unstorable.holding(type, why);
        },
        in -> {
          throw Unstorable.holding(type, why);
        });
  }
}
