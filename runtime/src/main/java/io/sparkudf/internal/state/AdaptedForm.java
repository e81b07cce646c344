package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.spi.StateAdapter;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** A class with adapters in both directions, or with a user-defined type. */
final class AdaptedForm extends Form {
  private final StateAdapter adapter;
  private final @Nullable Codec userDefined;

  /** The classes that are known to come back as themselves. */
  private final Set<Class<?>> restored = new HashSet<>();

  AdaptedForm(StateAdapter adapter) {
    super(adapter.type());
    this.adapter = adapter;
    Object sparks = adapter.userDefinedType();
    this.userDefined = sparks == null ? null : SparkValueCodec.of((UserDefinedType<?>) sparks);
    restored.add(type);
  }

  @Override
  String layout() {
    Object sparks = adapter.userDefinedType();
    return sparks != null
        ? ((UserDefinedType<?>) sparks).sqlType().catalogString()
        : Classes.isOfTheJdk(adapter.storedAs()) ? adapter.storedAs().getName() : "adapted";
  }

  @Override
  void write(Object object, GraphWriter out) throws Throwable {
    if (userDefined != null) {
      userDefined.write(object, out.sink);
      return;
    }
    Object stored = adapter.toStored(object);
    if (stored == null) {
      throw Unstorable.holding(object.getClass(), "for which its adapter gives null");
    }
    // An abstract type leaves the choice of a class to its adapters.
    if (!Modifier.isAbstract(type.getModifiers()) && !restored.contains(object.getClass())) {
      if (!object.getClass().isInstance(adapter.fromStored(stored))) {
        throw Unstorable.holding(
            object.getClass(),
            "which its adapters would bring back as a "
                + type.getName()
                + ". "
                + Unstorable.USE_ADAPTERS);
      }
      restored.add(object.getClass());
    }
    if (out.writeConverted(asDeclared(stored))) {
      throw GraphWriter.cycleThrough(object.getClass());
    }
  }

  /** The other adapter takes any container of its parameter's type, and this one may be a view. */
  private Object asDeclared(Object stored) {
    Class<?> declared = adapter.storedAs();
    if (stored instanceof Map && declared == Map.class) {
      return new LinkedHashMap<>((Map<?, ?>) stored);
    }
    Collection<Object> copy =
        declared == Set.class
            ? new LinkedHashSet<>()
            : Arrays.asList(List.class, Collection.class, Iterable.class).contains(declared)
                ? new ArrayList<>()
                : null;
    if (copy == null) {
      return stored;
    }
    ((Iterable<?>) stored).forEach(copy::add);
    return copy;
  }

  @Override
  Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
    Object object =
        userDefined != null
            ? userDefined.read(in.source)
            : adapter.fromStored(requireNonNull(in.read("")));
    if (object == null) {
      throw Unstorable.holding(type, "for which its adapter gives null");
    }
    return object;
  }
}
