package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;

import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.StateAdapter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that an aggregate's fields declare, at every depth. The stamp covers their layout, so
 * the bytes name each by its position here, and it may be renamed. Immutable.
 */
final class DeclaredClasses {
  private final List<Class<?>> classes = new ArrayList<>();
  private final Map<Class<?>, StateAdapter> adapters = new HashMap<>();
  private final StringBuilder layout = new StringBuilder();

  private DeclaredClasses(List<StateAdapter> all) {
    all.forEach(adapter -> adapters.putIfAbsent(adapter.type(), adapter));
  }

  DeclaredClasses(AggregateBody body) {
    this(body.adapters());
    Class<?> aggregate = body.signature().owner();
    spellFields(aggregate);
  }

  /** The classes that the aggregate's constants declare. */
  static DeclaredClasses ofConstants(AggregateBody body) {
    DeclaredClasses declared = new DeclaredClasses(body.adapters());
    Stream.of(body.signature().owner().getDeclaredConstructors())
        .filter(each -> each.getParameterCount() == body.signature().constants().size())
        .sorted(comparing(Constructor::toString))
        .forEach(each -> declared.spellAll(each.getGenericParameterTypes()));
    return declared;
  }

  /** The stored fields but for the {@link #settingsOf settings}. */
  static Stream<Field> stateOf(Class<?> aggregate) {
    return Stream.of(Classes.storedFieldsOf(aggregate)).filter(field -> !isSetting(field));
  }

  /**
   * The final fields of an immutable type, which the constructor usually sets the same each time.
   */
  static Stream<Field> settingsOf(Class<?> aggregate) {
    return Stream.of(Classes.storedFieldsOf(aggregate)).filter(DeclaredClasses::isSetting);
  }

  private static boolean isSetting(Field field) {
    return Classes.isFinal(field) && JdkForms.isImmutableScalarType(field.getType());
  }

  List<Class<?>> classes() {
    return classes;
  }

  String layout() {
    return layout.toString();
  }

  /** Returns the adapter of the narrowest class that has one, or null. */
  @Nullable StateAdapter adapterOf(Class<?> type) {
    StateAdapter narrowest = null;
    for (StateAdapter each : adapters.values()) {
      if (each.type().isAssignableFrom(type)
          && (narrowest == null || narrowest.type().isAssignableFrom(each.type()))) {
        narrowest = each;
      }
    }
    return narrowest;
  }

  private void spellFields(Class<?> owner) {
    layout.append('{');
    for (Field field : Classes.storedFieldsOf(owner)) {
      layout.append(field.getName()).append(':');
      spell(field.getGenericType());
      layout.append(',');
    }
    layout.append('}');
    for (Class<?> level : Classes.lineage(owner)) {
      if (!Classes.isOfTheJdk(level) && level.getGenericSuperclass() instanceof ParameterizedType) {
        spellAll(((ParameterizedType) level.getGenericSuperclass()).getActualTypeArguments());
      }
    }
  }

  private void spellAll(Type[] types) {
    layout.append('<');
    Stream.of(types).forEach(this::spell);
    layout.append('>');
  }

  private void spell(Type type) {
    if (type instanceof ParameterizedType) {
      spell(((ParameterizedType) type).getRawType());
      spellAll(((ParameterizedType) type).getActualTypeArguments());
    } else if (type instanceof GenericArrayType) {
      layout.append('[');
      spell(((GenericArrayType) type).getGenericComponentType());
    } else if (type instanceof WildcardType) {
      spellAll(((WildcardType) type).getUpperBounds());
    } else if (type instanceof Class) {
      spellClass((Class<?>) type);
    } else {
      layout.append('?');
    }
    layout.append(';');
  }

  private void spellClass(Class<?> type) {
    StateAdapter adapter = adapters.get(type);
    if (adapter == null && Classes.isOfTheJdk(type)) {
      layout.append(type.getName());
    } else if (classes.contains(type)) {
      layout.append('#').append(classes.indexOf(type));
    } else {
      classes.add(type);
      if (adapter != null) {
        layout.append(new AdaptedForm(adapter).layout());
        spell(adapter.storedAs());
      } else if (type.isArray()) {
        layout.append('[');
        spell(type.getComponentType());
      } else if (type.isEnum()) {
        layout.append("enum");
      } else if (SerialForms.isDeclaredIn(type) || Modifier.isAbstract(type.getModifiers())) {
        // Its objects are stored with the names of their classes, and are checked then.
        classes.remove(type);
        layout.append("named");
      } else {
        spellFields(type);
      }
    }
  }
}
