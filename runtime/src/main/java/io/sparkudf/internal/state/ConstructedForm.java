package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record or a lambda, whose fields only its constructor can set. */
final class ConstructedForm extends Form {
  private final StoredField[] fields;

  /** Each field has its position among the constructor's parameters. */
  private final int[] positions;

  private final Constructor<?> constructor;

  private ConstructedForm(Class<?> type, List<Field> parameters) throws NoSuchMethodException {
    super(type);
    this.fields = StoredField.of(parameters.stream().sorted(comparing(Field::getName)));
    this.positions = Stream.of(fields).mapToInt(each -> parameters.indexOf(each.field)).toArray();
    this.constructor =
        Classes.open(
            type.getDeclaredConstructor(
                parameters.stream().map(Field::getType).toArray(Class<?>[]::new)));
  }

  static Form ofRecord(Class<?> type) throws ReflectiveOperationException {
    List<Field> components = new ArrayList<>();
    for (Object each : (Object[]) Class.class.getMethod("getRecordComponents").invoke(type)) {
      String name = (String) each.getClass().getMethod("getName").invoke(each);
      components.add(Classes.open(type.getDeclaredField(name)));
    }
    return new ConstructedForm(type, components);
  }

  /** Its fields hold what it captures, and their names end in their positions. */
  static Form ofLambda(Class<?> type) throws ReflectiveOperationException {
    return new ConstructedForm(
        type,
        Classes.declaredFields(type)
            .map(Classes::open)
            .sorted(
                comparingInt((Field field) -> field.getName().length())
                    .thenComparing(Field::getName))
            .collect(toList()));
  }

  @Override
  String layout() {
    return StoredField.layoutOf(fields);
  }

  @Override
  void write(Object object, GraphWriter out) throws Throwable {
    for (StoredField field : fields) {
      field.write(object, out);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
    int start = in.position();
    @Nullable Object[] values = new Object[fields.length];
    boolean isReusable = reusable != null;
    for (int i = 0; i < fields.length; i++) {
      Object made = reusable == null ? null : Classes.get(fields[i].field, reusable);
      values[positions[i]] = fields[i].read(in, made);
      isReusable &= isSame(made, values[positions[i]]);
    }
    Object object = isReusable ? requireNonNull(reusable) : Classes.construct(constructor, values);
    for (int i = 0; i < fields.length; i++) {
      Object given = values[positions[i]];
      Object kept = Classes.get(fields[i].field, object);
      if (!isSame(given, kept) && !(isCopy(given, kept) && in.replace(given, kept, start))) {
        throw Unstorable.holding(
            type,
            "whose constructor changes the value of "
                + fields[i].field.getName()
                + ". Make it a class, whose constructor does not run again");
      }
    }
    return object;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(@Nullable Object one, @Nullable Object other) {
    return one == other || (one != null && JdkForms.isImmutableScalar(one) && one.equals(other));
  }

  /** Whether the constructor has made a defensive copy, of the same class and the same members. */
  private static boolean isCopy(@Nullable Object given, @Nullable Object kept) {
    if (given == null || kept == null || given.getClass() != kept.getClass()) {
      return false;
    }
    Set<Object> parts = Parts.identitySet();
    Parts.forEach(given, (step, part) -> parts.add(part));
    Parts.forEach(kept, (step, part) -> parts.remove(part));
    return Objects.deepEquals(given, kept) && parts.stream().allMatch(JdkForms::isImmutableScalar);
  }
}
