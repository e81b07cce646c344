package io.sparkudf.internal.conversion;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A record or a bean. Generated subclasses build it as an argument, or take it apart as a result.
 */
public abstract class StructConversion<T> extends Conversion {
  private static final int AMBIGUOUS = -1;

  private final List<Member> fields;
  private final Member[] fieldArray;

  protected StructConversion(Member... fields) {
    super(schemaOf(fields));
    this.fields = Arrays.asList(fields);
    this.fieldArray = fields;
  }

  private static StructType schemaOf(Member[] fields) {
    return DataTypes.createStructType(
        Arrays.stream(fields)
            .map(
                f ->
                    DataTypes.createStructField(
                        f.name(), f.conversion().sqlType(), f.acceptsNull()))
            .collect(toList()));
  }

  protected T build(Values in) throws Throwable {
    throw new UnsupportedOperationException("Only a result");
  }

  protected void takeApart(T value, FieldWriter out) throws Throwable {
    throw new UnsupportedOperationException("Only a parameter");
  }

  public final Object newValue(Values in) throws Throwable {
    return build(in);
  }

  /** A failure's path will start with {@code path}, and go on with the field. */
  final ValuesReader fieldsReader(StructType given, Source source, Settings settings, String path) {
    return new ValuesReader(fields, ordinalsIn(given, settings), source, settings, path + ".");
  }

  public final List<Member> fields() {
    return fields;
  }

  /** Where each field is in a given struct, by name. */
  public final int[] ordinalsIn(StructType given, Settings settings) {
    Map<String, Integer> byName = new HashMap<>();
    StructField[] givenFields = given.fields();
    for (int i = 0; i < givenFields.length; i++) {
      byName.merge(settings.fieldKey(givenFields[i].name()), i, (first, second) -> AMBIGUOUS);
    }
    int[] ordinals = new int[fields.size()];
    for (int i = 0; i < ordinals.length; i++) {
      String name = fields.get(i).name();
      Integer ordinal = byName.get(settings.fieldKey(name));
      if (ordinal == null || ordinal == AMBIGUOUS) {
        String count = ordinal == null ? "no" : "more than one";
        throw ConversionException.wrongType(
            wanted(), given, ", which has " + count + " field " + name);
      }
      ordinals[i] = ordinal;
    }
    return ordinals;
  }

  @Override
  final int distanceOfTyped(DataType given, Settings settings) {
    if (!(given instanceof StructType)) {
      throw wrongType(given);
    }
    StructField[] givenFields = ((StructType) given).fields();
    int[] ordinals = ordinalsIn((StructType) given, settings);
    int distance = Distance.EXACT;
    for (int i = 0; i < ordinals.length; i++) {
      DataType type = givenFields[ordinals[i]].dataType();
      distance = Math.max(distance, fields.get(i).distance(type, settings, "."));
    }
    return givenFields.length > ordinals.length ? distance + Distance.LOSSLESS : distance;
  }

  @Override
  public final boolean mayRefuseNullInside(DataType given, Settings settings) {
    if (!(given instanceof StructType)) {
      return false;
    }
    int[] ordinals = ordinalsIn((StructType) given, settings);
    for (int i = 0; i < ordinals.length; i++) {
      StructField field = ((StructType) given).fields()[ordinals[i]];
      if (fields.get(i).mayRefuseNull(field.dataType(), field.nullable(), settings)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public final Reader reader(Source source, Settings settings) {
    return new StructShapeReader(
        source,
        schema -> {
          ValuesReader reader = fieldsReader(schema, source, settings, "");
          return struct -> {
            Values values = reader.read(struct);
            return values == null ? null : build(values);
          };
        },
        other -> {
          throw wrongType(source.typeOf(other));
        });
  }

  @Override
  @SuppressWarnings("unchecked") // The processor chose this conversion from the value's type.
  public final Object write(Object value, Sink sink) throws Throwable {
    Sink.Container struct = sink.open(fieldArray.length);
    takeApart((T) value, new FieldWriter(fieldArray, sink, struct));
    return struct.close();
  }
}
