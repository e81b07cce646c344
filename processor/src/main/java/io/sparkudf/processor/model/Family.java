package io.sparkudf.processor.model;

import com.palantir.javapoet.TypeName;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;

/**
 * The SQL types, as far as overloads are told apart by them. A row gives the type's name in SQL,
 * its hint in Python, and the classes that a {@code UDFn} takes and returns for it.
 */
@SuppressWarnings("ImmutableEnumChecker") // Type names are immutable.
public enum Family {
  BOOLEAN("BOOLEAN", "bool", Boolean.class, Boolean.class),
  TINYINT("TINYINT", "int", Number.class, Byte.class),
  SMALLINT("SMALLINT", "int", Number.class, Short.class),
  INT("INT", "int", Number.class, Integer.class),
  BIGINT("BIGINT", "int", Number.class, Long.class),
  FLOAT("FLOAT", "float", Number.class, Float.class),
  DOUBLE("DOUBLE", "float", Number.class, Double.class),
  DECIMAL("DECIMAL", "Decimal | int", Number.class, BigDecimal.class),
  WHOLE_DECIMAL("DECIMAL", "int", Number.class, BigDecimal.class),
  /** The type of a parameter that takes any number. */
  NUMBER("NUMBER", "Decimal | float", Number.class, Number.class),
  STRING("STRING", "str", String.class, String.class),
  BINARY("BINARY", "bytes", byte[].class, byte[].class),
  // Spark has two classes for a date and for a timestamp, and its settings choose one.
  DATE("DATE", "datetime.date", Object.class, Object.class),
  TIMESTAMP("TIMESTAMP", "datetime.datetime", Object.class, Object.class),
  TIMESTAMP_NTZ("TIMESTAMP_NTZ", "datetime.datetime", Object.class, LocalDateTime.class),
  DAY_TIME("INTERVAL DAY TO SECOND", "datetime.timedelta", Duration.class, Duration.class),
  YEAR_MONTH("INTERVAL YEAR TO MONTH", "Any", Period.class, Period.class),
  ARRAY("ARRAY", "Collection", Object.class, Object.class),
  MAP("MAP", "Mapping", Object.class, Object.class),
  STRUCT("STRUCT", "Row", Names.ROW, Names.ROW),
  ANY_STRUCT("STRUCT", "Row", Names.ROW, Names.ROW),
  VECTOR("VECTOR", "Any", Names.VECTOR, Names.VECTOR),
  VARIANT("VARIANT", "Any", Object.class, Object.class),
  USER_DEFINED("USER_DEFINED", "Any", Object.class, Object.class),
  /** The type of an {@code Object} parameter. */
  ANY("ANY", "Any", Object.class, Object.class),
  VARIABLE("VARIABLE", "Any", Object.class, Object.class),
  /** The type of a constant that only Java can give. */
  NONE("NONE", "Any", Object.class, Object.class);

  private final String sqlName;
  private final String pythonHint;
  private final TypeName wrapperParameter;
  private final TypeName wrapperResult;

  Family(String sqlName, String pythonHint, Class<?> wrapperParameter, Class<?> wrapperResult) {
    this(sqlName, pythonHint, TypeName.get(wrapperParameter), TypeName.get(wrapperResult));
  }

  Family(String sqlName, String pythonHint, TypeName wrapperParameter, TypeName wrapperResult) {
    this.sqlName = sqlName;
    this.pythonHint = pythonHint;
    this.wrapperParameter = wrapperParameter;
    this.wrapperResult = wrapperResult;
  }

  public String sqlName() {
    return sqlName;
  }

  public String pythonHint() {
    return pythonHint;
  }

  public TypeName wrapperParameter() {
    return wrapperParameter;
  }

  public TypeName wrapperResult() {
    return wrapperResult;
  }
}
