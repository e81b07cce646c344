package io.sparkudf.internal.conversion;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.jspecify.annotations.Nullable;

/** {@code Map}. Keys that are different on one side and equal on the other are an error. */
final class MapConversion extends Conversion {
  private final Member key;
  private final Member value;

  MapConversion(Conversion key, Conversion value) {
    super(DataTypes.createMapType(key.sqlType(), value.sqlType(), true));
    this.key = Member.of(".key", key);
    this.value = Member.of(".value", value);
  }

  @Override
  public String wanted() {
    return "MAP<" + key.conversion().wanted() + ", " + value.conversion().wanted() + ">";
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    if (!(given instanceof MapType)) {
      throw wrongType(given);
    }
    MapType map = (MapType) given;
    return Math.max(
        key.distance(map.keyType(), settings, ""), value.distance(map.valueType(), settings, ""));
  }

  @Override
  public boolean mayRefuseNullInside(DataType given, Settings settings) {
    return given instanceof MapType
        && (key.mayRefuseNull(((MapType) given).keyType(), false, settings)
            || value.mayRefuseNull(((MapType) given).valueType(), true, settings));
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    Source keySource = source.child(0);
    Source valueSource = source.child(1);
    MemberReader keyReader = new MemberReader(key, keySource, settings, "");
    MemberReader valueReader = new MemberReader(value, valueSource, settings, "");
    return sqlValue -> {
      Object[] entries = source.entries(sqlValue);
      if (entries == null) {
        throw wrongType(source.typeOf(sqlValue));
      }
      int size = source.size(entries[0]);
      EncodedStrings encodedKeys = key.isString() ? keySource.copyStrings(entries[0]) : null;
      IntFunction<?> keys =
          encodedKeys != null ? encodedKeys : readAll(keyReader, entries[0], size);
      if (keys == null) {
        return null;
      }
      EncodedStrings encodedValues = value.isString() ? valueSource.copyStrings(entries[1]) : null;
      IntFunction<?> values =
          encodedValues != null ? encodedValues : readAll(valueReader, entries[1], size);
      if (values == null) {
        return null;
      }
      if (encodedKeys != null) {
        return new LazyMap(encodedKeys, values);
      }
      Map<Object, Object> map = LazyMap.zip(keys, values, size);
      if (map.size() < size) {
        throw ConversionException.badArgument(
            wanted(), source.typeOf(sqlValue), "has two keys that are equal in Java", null);
      }
      return map;
    };
  }

  private static @Nullable IntFunction<?> readAll(MemberReader reader, Object container, int size)
      throws Throwable {
    Object primitives = reader.copyPrimitives(container);
    if (primitives != null) {
      return index -> reader.load(primitives, index);
    }
    Object[] all = new Object[size];
    return SequenceConversion.readAll(reader, container, all) ? index -> all[index] : null;
  }

  @Override
  public Object write(Object result, Sink sink) throws Throwable {
    Map<?, ?> map = (Map<?, ?>) result;
    Object[] keys = new Object[map.size()];
    Object[] values = new Object[keys.length];
    int count = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (entry.getKey() == null) {
        throw ConversionException.badResult(this, "has a null key", null);
      }
      keys[count] = entry.getKey();
      values[count++] = entry.getValue();
    }
    Sink.Container arrays = sink.open(2);
    arrays.set(0, SequenceConversion.writeAll(key, keys, sink.child(0)));
    if (keysMayCollide(map)) {
      requireDistinct(keys);
    }
    arrays.set(1, SequenceConversion.writeAll(value, values, sink.child(1)));
    return arrays.close();
  }

  private boolean keysMayCollide(Map<?, ?> map) {
    return map instanceof IdentityHashMap
        || !(key.conversion() instanceof ScalarConversion)
        || !((ScalarConversion) key.conversion()).keepsValuesApart();
  }

  private void requireDistinct(Object[] keys) throws Throwable {
    Set<@Nullable Object> seen = new HashSet<>();
    for (Object each : keys) {
      if (!seen.add(key.conversion().write(each, KeySink.INSTANCE))) {
        throw ConversionException.badResult(this, "has two keys that are equal in SQL", each);
      }
    }
  }
}
