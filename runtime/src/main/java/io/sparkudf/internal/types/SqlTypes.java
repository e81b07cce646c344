package io.sparkudf.internal.types;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.ValueType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.ObjectType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** Makes SQL types, and looks inside them. */
public final class SqlTypes {
  private SqlTypes() {}

  /** The SQL type of a result. A variable that no call has bound has the type of NULL. */
  public static DataType of(ValueType type) {
    return of(
        type,
        variable ->
            variable.sqlType() instanceof DataType
                ? (DataType) variable.sqlType()
                : DataTypes.NullType);
  }

  static DataType of(ValueType type, Function<ValueType, DataType> variables) {
    List<Member> members = type.members();
    List<DataType> parts =
        members.stream().map(member -> of(member.type(), variables)).collect(toList());
    switch (type.shape()) {
      case SCALAR:
        return Scalars.of(type).sqlType;
      case VARIABLE:
        return variables.apply(type);
      case ARRAY:
        return DataTypes.createArrayType(parts.get(0), members.get(0).type().acceptsNull());
      case MAP:
        return DataTypes.createMapType(parts.get(0), parts.get(1), true);
      case STRUCT:
        StructField[] fields = new StructField[parts.size()];
        Arrays.setAll(
            fields,
            i ->
                DataTypes.createStructField(
                    members.get(i).name(), parts.get(i), members.get(i).type().acceptsNull()));
        return new StructType(fields);
      default:
        return DataTypes.NullType;
    }
  }

  /** The narrowest SQL type of a standard value. */
  public static DataType ofValue(Object standard) {
    SqlKind kind = SqlKind.ofClass(standard.getClass());
    if (kind == SqlKind.DECIMAL) {
      return Decimals.typeOf((BigDecimal) standard);
    }
    return kind == SqlKind.OTHER ? new ObjectType(standard.getClass()) : kind.sqlType();
  }

  /** A struct of nullable fields, named as Spark names those that have no name. */
  public static StructType structOf(List<DataType> types) {
    StructField[] fields = new StructField[types.size()];
    Arrays.setAll(fields, i -> DataTypes.createStructField("col" + (i + 1), types.get(i), true));
    return new StructType(fields);
  }

  /** A struct's fields, an array's element, or a map's key and value. */
  public static List<DataType> children(DataType type) {
    if (type instanceof StructType) {
      return Arrays.stream(((StructType) type).fields())
          .map(StructField::dataType)
          .collect(toList());
    }
    if (type instanceof MapType) {
      return Arrays.asList(((MapType) type).keyType(), ((MapType) type).valueType());
    }
    return type instanceof ArrayType
        ? Collections.singletonList(((ArrayType) type).elementType())
        : Collections.emptyList();
  }

  /** Whether a value may hand out an array of bytes, through which it can be changed. */
  public static boolean holdsBytes(DataType type) {
    return contains(
        type,
        part ->
            part instanceof UserDefinedType
                ? holdsBytes(((UserDefinedType<?>) part).sqlType())
                : part instanceof BinaryType || part.typeName().equals("variant"));
  }

  public static boolean contains(DataType type, Predicate<DataType> wanted) {
    return wanted.test(type) || children(type).stream().anyMatch(child -> contains(child, wanted));
  }
}
