package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** A class that is stored field by field. None of its code runs, unless it has transient fields. */
final class FieldsForm extends Form {
  private final StoredField[] fields;

  /** Makes the object if that is how its transient fields get their values. */
  private final @Nullable Constructor<?> constructor;

  /** The transient fields whose values nothing would bring back. */
  private final Field[] unrestored;

  private @Nullable ObjectInstantiator<?> allocator;
  private boolean isChecked;

  FieldsForm(Class<?> type) {
    super(type);
    this.fields =
        StoredField.of(
            JdkForms.isPlain(type)
                ? Classes.declaredFields(type).map(Classes::open).sorted(comparing(Field::getName))
                : Stream.of(Classes.storedFieldsOf(type)));
    Field[] transients = Classes.transientFieldsOf(type);
    this.constructor = transients.length == 0 ? null : Classes.constructorWithoutParameters(type);
    // Another package's author, or one who wrote a serial form, may keep state in such a field.
    boolean isScratch = constructor != null && !SerialForms.isDeclaredIn(type);
    this.unrestored =
        Stream.of(transients)
            .filter(field -> !isScratch || !Classes.inOnePackage(field.getDeclaringClass(), type))
            .toArray(Field[]::new);
  }

  @Override
  String layout() {
    return StoredField.layoutOf(fields);
  }

  @Override
  void write(Object object, GraphWriter out) throws Throwable {
    requireEmpty(unrestored, object);
    if (constructor != null && !isChecked) {
      if (Views.mayBeIn(Classes.construct(constructor), Classes.construct(constructor))) {
        throw Unstorable.holding(
            type,
            "whose transient field may be a view of a stored one. Make that view in the method"
                + " that uses it");
      }
      isChecked = true;
    }
    out.created();
    for (StoredField field : fields) {
      field.write(object, out);
    }
  }

  /** Fails unless each field is still null, zero or false, or caches a view of its holder. */
  static void requireEmpty(Field[] transients, Object holder) {
    for (Field field : transients) {
      Object value = Classes.get(field, holder);
      if (value != null
          && !value.equals(Array.get(Array.newInstance(field.getType(), 1), 0))
          && !isCachedView(field, value, holder)) {
        throw Unstorable.holding(
            holder.getClass(),
            "whose transient field "
                + field.getName()
                + " would be lost. "
                + Unstorable.USE_ADAPTERS);
      }
    }
  }

  /** Such as a library's {@code entrySet()}, which is made again when it is next asked for. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean isCachedView(Field field, Object value, Object holder) {
    return !Classes.isFinal(field)
        && (value instanceof Collection || value instanceof Map)
        && Stream.of(Classes.fieldsOf(value.getClass()))
            .anyMatch(outer -> outer.isSynthetic() && Classes.get(outer, value) == holder);
  }

  @Override
  Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
    Object object = reusable != null ? reusable : create();
    in.created(object);
    for (StoredField field : fields) {
      field.restore(object, in, reusable != null && Classes.isFinal(field.field));
    }
    return object;
  }

  private Object create() throws Throwable {
    if (constructor != null) {
      return Classes.construct(constructor);
    }
    if (allocator == null) {
      allocator = new ObjenesisStd(false).getInstantiatorOf(type);
    }
    return allocator.newInstance();
  }
}
