package io.sparkudf.internal.state;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** A field that is stored: a primitive as its bits, and anything else as an object of the graph. */
final class StoredField {
  static final String LEAVES_A_VIEW =
      "which comes back as a new object, while a transient field may be a view of the old one. Make"
          + " that view in the method that uses it";

  final Field field;

  /** The field's part of a path in a message. */
  final String step;

  private final Class<?> type;
  private final @Nullable Codec primitive;

  StoredField(Field field) {
    this.field = field;
    this.step = "." + field.getName();
    this.type = field.getType();
    this.primitive =
        type.isPrimitive() ? ScalarCodecs.of(ClassUtils.primitiveToWrapper(type)) : null;
  }

  static StoredField[] of(Stream<Field> fields) {
    return fields.map(StoredField::new).toArray(StoredField[]::new);
  }

  /** Names only the JDK's types, since the user's may be renamed and their objects are checked. */
  static String layoutOf(StoredField[] fields) {
    return Stream.of(fields)
        .map(
            each ->
                each.field.getName()
                    + ":"
                    + (Classes.isOfTheJdk(each.type) ? each.type.getName() : ""))
        .collect(joining(","));
  }

  void write(Object holder, GraphWriter out) throws Throwable {
    if (type == long.class) {
      out.sink.signed(field.getLong(holder));
    } else if (type == double.class) {
      out.sink.fixed(Double.doubleToRawLongBits(field.getDouble(holder)), Double.BYTES);
    } else if (primitive != null) {
      primitive.write(field.get(holder), out.sink);
    } else {
      out.write(field.get(holder), step);
    }
  }

  @Nullable Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
    return primitive != null ? primitive.read(in.source) : in.read(step, reusable);
  }

  /** With {@code inPlace}, the object that the field holds is given the contents, or this fails. */
  @SuppressWarnings("ReferenceEquality")
  void restore(Object holder, GraphReader in, boolean inPlace) throws Throwable {
    Object made = inPlace && primitive == null ? field.get(holder) : null;
    Object value = read(in, made);
    if (made != null
        && value != null
        && value != made
        && value.getClass() == made.getClass()
        && Classes.isFinal(field)
        && Parts.isMutable(made)
        && !(made instanceof Comparator)) {
      throw Unstorable.holding(made.getClass(), LEAVES_A_VIEW).under(step);
    }
    field.set(holder, value);
  }
}
