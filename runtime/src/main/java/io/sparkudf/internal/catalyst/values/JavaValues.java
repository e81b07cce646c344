package io.sparkudf.internal.catalyst.values;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.cursors.JavaRow;
import io.sparkudf.internal.types.Settings;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Makes converters to ordinary Java values, for a parameter whose Java type does not say how. */
final class JavaValues {
  private JavaValues() {}

  /**
   * Returns the converter for a parameter that is a {@code Row}, an {@code Object}, or of a type
   * that Spark converts.
   */
  static UnaryOperator<Object> of(Slot slot) {
    return slot.type().javaClass() == Row.class
        ? asForAUdf(slot.sqlType(), slot.settings())
        : natural(slot.sqlType(), slot.settings());
  }

  /**
   * A scalar becomes its standard value, and a container a {@code List}, a {@code Map} or a {@code
   * Row} of such values.
   */
  static UnaryOperator<Object> natural(DataType type, Settings settings) {
    SqlKind kind = SqlKind.of(type);
    if (kind == SqlKind.ARRAY) {
      return list(((ArrayType) type).elementType(), settings)::apply;
    }
    if (kind == SqlKind.MAP) {
      Function<Object, List<@Nullable Object>> keys = list(((MapType) type).keyType(), settings);
      Function<Object, List<@Nullable Object>> values =
          list(((MapType) type).valueType(), settings);
      return map ->
          zip(keys.apply(((MapData) map).keyArray()), values.apply(((MapData) map).valueArray()));
    }
    if (kind == SqlKind.STRUCT) {
      return row((StructType) type, settings);
    }
    return kind.isScalar()
        ? value -> CatalystValues.toStandard(value, kind)
        : asForAUdf(type, settings);
  }

  private static UnaryOperator<Object> row(StructType schema, Settings settings) {
    List<DataType> types = SqlTypes.children(schema);
    List<UnaryOperator<Object>> converters =
        types.stream().map(type -> natural(type, settings)).collect(toList());
    return struct -> {
      @Nullable Object[] fields = new Object[types.size()];
      for (int i = 0; i < fields.length; i++) {
        Object field = CatalystValues.readOrNull((InternalRow) struct, i, types.get(i));
        fields[i] = field == null ? null : converters.get(i).apply(field);
      }
      return new JavaRow(fields, schema);
    };
  }

  private static Function<Object, List<@Nullable Object>> list(
      DataType elementType, Settings settings) {
    UnaryOperator<Object> element = natural(elementType, settings);
    SqlKind kind = SqlKind.of(elementType);
    return value -> {
      ArrayData array = (ArrayData) value;
      List<@Nullable Object> list = new ArrayList<>(array.numElements());
      for (int i = 0; i < array.numElements(); i++) {
        list.add(
            array.isNullAt(i)
                ? null
                : element.apply(CatalystValues.read(array, i, kind, elementType)));
      }
      return list;
    };
  }

  static Map<@Nullable Object, @Nullable Object> zip(
      List<@Nullable Object> keys, List<@Nullable Object> values) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>(2 * keys.size());
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), values.get(i));
    }
    return map;
  }

  /** Gives what Spark would give a UDF, under the settings of the call's analysis. */
  static UnaryOperator<Object> asForAUdf(DataType type, Settings settings) {
    SQLConf conf = new SQLConf();
    conf.setConfString(Settings.JAVA_8_TIMES, Boolean.toString(settings.java8Times()));
    // Spark 4 refuses to convert a TIME without this, although the query evidently has one.
    conf.setConfString("spark.sql.timeType.enabled", "true");
    Function1<Object, Object> convert =
        SQLConf.withExistingConf(conf, () -> CatalystTypeConverters.createToScalaConverter(type));
    // A converter shares byte arrays, and a user-defined type may keep whatever it is given.
    Copier copier = new Copier(type, type);
    return SqlTypes.holdsBytes(type) ? value -> convert.apply(copier.copy(value)) : convert::apply;
  }
}
