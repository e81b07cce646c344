package io.sparkudf.internal.conversion;

import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.UserDefinedType;

/** The table of types, as generated code names them. */
public final class Conversions {
  public static final Conversion BOOLEAN = new PrimitiveConversion(Primitive.BOOLEAN, false);
  public static final Conversion BYTE = new PrimitiveConversion(Primitive.BYTE, false);
  public static final Conversion SHORT = new PrimitiveConversion(Primitive.SHORT, false);
  public static final Conversion INT = new PrimitiveConversion(Primitive.INT, false);
  public static final Conversion LONG = new PrimitiveConversion(Primitive.LONG, false);
  public static final Conversion FLOAT = new PrimitiveConversion(Primitive.FLOAT, false);
  public static final Conversion DOUBLE = new PrimitiveConversion(Primitive.DOUBLE, false);

  public static final Conversion BOXED_BOOLEAN = new PrimitiveConversion(Primitive.BOOLEAN, true);
  public static final Conversion BOXED_BYTE = new PrimitiveConversion(Primitive.BYTE, true);
  public static final Conversion BOXED_SHORT = new PrimitiveConversion(Primitive.SHORT, true);
  public static final Conversion BOXED_INT = new PrimitiveConversion(Primitive.INT, true);
  public static final Conversion BOXED_LONG = new PrimitiveConversion(Primitive.LONG, true);
  public static final Conversion BOXED_FLOAT = new PrimitiveConversion(Primitive.FLOAT, true);
  public static final Conversion BOXED_DOUBLE = new PrimitiveConversion(Primitive.DOUBLE, true);

  public static final Conversion STRING = new TextConversion.Text();
  public static final Conversion UUID = new TextConversion.Uuid();
  public static final Conversion BINARY =
      new SameValueConversion<>(byte[].class, DataTypes.BinaryType, (type, bytes) -> bytes.clone());

  public static final Conversion BIG_DECIMAL = decimal(DecimalConversion.MAX_PRECISION, 18);
  public static final Conversion BIG_INTEGER = new DecimalConversion.Whole();

  public static final ScalarConversion LOCAL_DATE =
      new SameValueConversion<>(LocalDate.class, DataTypes.DateType, SqlTimes::fit);
  public static final ScalarConversion INSTANT = new TimestampConversion(true);
  public static final ScalarConversion LOCAL_DATE_TIME = new TimestampConversion(false);
  public static final Conversion SQL_DATE =
      new AdaptedConversion(
          LOCAL_DATE,
          date -> LegacyTimes.toDate((LocalDate) date),
          date -> LegacyTimes.toLocalDate((java.sql.Date) date));
  public static final Conversion SQL_TIMESTAMP =
      new AdaptedConversion(
          INSTANT,
          time -> LegacyTimes.toTimestamp((Instant) time),
          time -> LegacyTimes.toInstant((Timestamp) time));
  public static final Conversion DURATION =
      new SameValueConversion<>(
          Duration.class, DataTypes.createDayTimeIntervalType(), SqlTimes::fit);
  public static final Conversion PERIOD =
      new SameValueConversion<>(
          Period.class, DataTypes.createYearMonthIntervalType(), SqlTimes::fit);

  public static final Conversion ROW = new RowConversion();

  private Conversions() {}

  public static Conversion decimal(int precision, int scale) {
    return new DecimalConversion(precision, scale);
  }

  public static Conversion enumOf(Class<? extends Enum<?>> type) {
    return new TextConversion.EnumName(type);
  }

  public static Conversion userDefined(DataType type) {
    return new UserDefinedConversion((UserDefinedType<?>) type);
  }

  public static Conversion javaOnly(String javaType) {
    return new JavaOnlyConversion(javaType);
  }

  public static Conversion optionalOf(Conversion content) {
    return new OptionalConversion(content);
  }

  public static Conversion arrayOf(Conversion element, Class<?> elementClass) {
    return new ArrayConversion(Member.of(SequenceConversion.STEP, element), elementClass);
  }

  public static Conversion varargsOf(Conversion element, Class<?> elementClass, boolean skipNulls) {
    String step = SequenceConversion.STEP;
    Member member = skipNulls ? Member.nonNull(step, element) : Member.of(step, element);
    return new VarargsConversion(new ArrayConversion(member, elementClass));
  }

  public static Conversion listOf(Conversion element) {
    return new CollectionConversion(element, ArrayList::new);
  }

  public static Conversion setOf(Conversion element) {
    return new CollectionConversion(element, size -> new LinkedHashSet<>(size + size / 3 + 1));
  }

  public static Conversion mapOf(Conversion key, Conversion value) {
    return new MapConversion(key, value);
  }
}
