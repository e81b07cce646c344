package io.sparkudf.internal.types;

import io.sparkudf.internal.spi.ValueType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** The SQL type for which each type variable of one call stands, as its arguments show it. */
public final class TypeVariables implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Settings settings;
  private final HashMap<String, DataType> types = new HashMap<>();

  TypeVariables(Settings settings) {
    this.settings = settings;
  }

  boolean isEmpty() {
    return types.isEmpty();
  }

  void addAll(TypeVariables others) {
    types.putAll(others.types);
  }

  /** A variable that only untyped NULLs have met has their type. */
  public DataType typeOf(ValueType variable) {
    return types.getOrDefault(variable.name(), DataTypes.NullType);
  }

  /** Widens a variable to take in one more type, and gives what it then stands for. */
  DataType add(String path, ValueType variable, DataType given) {
    String name = variable.name();
    String obstacle = obstacle(variable, given);
    if (obstacle != null) {
      throw ConversionException.wrongType(path, name, given, obstacle);
    }
    // Spark's flags may be stale, so a variable's values are nullable at every depth.
    DataType common = common(typeOf(variable), given.asNullable());
    if (common == null) {
      throw ConversionException.wrongType(
          path,
          name,
          given,
          ", while another argument makes "
              + name
              + " "
              + Display.type(typeOf(variable))
              + ". No type holds both without loss, so cast one of them");
    }
    types.put(name, common);
    return common;
  }

  private static @Nullable String obstacle(ValueType variable, DataType given) {
    if (given instanceof NullType) {
      return null;
    }
    if (variable.javaClass() == Row.class && !(given instanceof StructType)) {
      return ", which is no struct";
    }
    if (variable.javaClass() == Number.class
        && !Number.class.isAssignableFrom(SqlKind.of(given).valueClass())) {
      return ", which is no number";
    }
    if (SqlTypes.contains(given, TypeVariables::hasItsOwnEquality)) {
      return ", whose values Java would not compare as GROUP BY does. Cast it to a type without a"
          + " collation or a VARIANT";
    }
    return variable.javaClass() == Comparable.class && !isOrdered(given)
        ? ", but only scalars with an order, and arrays and structs of them, are Comparable"
        : null;
  }

  private static boolean isOrdered(DataType type) {
    SqlKind kind = SqlKind.of(type);
    if (kind == SqlKind.ARRAY || kind == SqlKind.STRUCT) {
      return SqlTypes.children(type).stream().allMatch(TypeVariables::isOrdered);
    }
    return kind.isScalar() || type instanceof NullType || type.typeName().startsWith("time(");
  }

  private static boolean hasItsOwnEquality(DataType type) {
    if (type instanceof UserDefinedType) {
      return SqlTypes.contains(
          ((UserDefinedType<?>) type).sqlType(), TypeVariables::hasItsOwnEquality);
    }
    // The name of a collated type has the collation in it, unless that compares bytes.
    return type instanceof StringType
        ? type.typeName().contains(" collate ") && !type.typeName().endsWith(" UTF8_BINARY")
        : SqlKind.of(type) == SqlKind.OTHER
            && !type.typeName().matches("void|interval|time\\(\\d+\\)");
  }

  /** The narrowest type that holds every value of both exactly, or null if there is none. */
  private @Nullable DataType common(DataType one, DataType other) {
    if (one.equals(other) || other instanceof NullType) {
      return one;
    }
    if (one instanceof NullType) {
      return other;
    }
    SqlKind kind = SqlKind.of(one);
    if (kind != SqlKind.of(other) || kind == SqlKind.DECIMAL) {
      return commonNumber(one, other);
    }
    if (kind == SqlKind.STRING || kind.isInterval()) {
      return kind.sqlType();
    }
    List<DataType> ones = SqlTypes.children(one);
    List<DataType> others = SqlTypes.children(other);
    if (kind == SqlKind.OTHER || ones.size() != others.size()) {
      return null;
    }
    List<DataType> parts = new ArrayList<>();
    for (int i = 0; i < ones.size(); i++) {
      DataType part = common(ones.get(i), others.get(i));
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    if (kind == SqlKind.STRUCT) {
      return commonStruct((StructType) one, (StructType) other, parts);
    }
    return kind == SqlKind.ARRAY
        ? DataTypes.createArrayType(parts.get(0), true)
        : DataTypes.createMapType(parts.get(0), parts.get(1), true);
  }

  private @Nullable DataType commonStruct(StructType one, StructType other, List<DataType> parts) {
    StructField[] fields = new StructField[parts.size()];
    for (int i = 0; i < fields.length; i++) {
      StructField field = one.fields()[i];
      if (!settings.fieldKey(field.name()).equals(settings.fieldKey(other.fields()[i].name()))) {
        return null;
      }
      fields[i] = new StructField(field.name(), parts.get(i), true, field.metadata());
    }
    return new StructType(fields);
  }

  private static @Nullable DataType commonNumber(DataType one, DataType other) {
    SqlKind narrow = Collections.min(Arrays.asList(SqlKind.of(one), SqlKind.of(other)));
    SqlKind wide = Collections.max(Arrays.asList(SqlKind.of(one), SqlKind.of(other)));
    if (wide == SqlKind.DECIMAL && (narrow == SqlKind.DECIMAL || narrow.isInteger())) {
      int scale = Math.max(scaleOf(one), scaleOf(other));
      int precision = scale + Math.max(wholeDigitsOf(one), wholeDigitsOf(other));
      return precision <= Decimals.MAX_PRECISION
          ? DataTypes.createDecimalType(precision, scale)
          : null;
    }
    if (wide.isFloating() && (narrow.isInteger() || narrow.isFloating())) {
      // A float holds every short, and a double every int.
      return narrow == SqlKind.LONG
          ? null
          : narrow == SqlKind.INT ? DataTypes.DoubleType : wide.sqlType();
    }
    return narrow.isInteger() && wide.isInteger() ? wide.sqlType() : null;
  }

  private static int scaleOf(DataType number) {
    return number instanceof DecimalType ? ((DecimalType) number).scale() : 0;
  }

  private static int wholeDigitsOf(DataType number) {
    return number instanceof DecimalType
        ? ((DecimalType) number).precision() - scaleOf(number)
        : Numbers.digits(SqlKind.of(number));
  }
}
