package io.sparkudf.internal.spi;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What SQL needs to know of a Java type, apart from the code that converts it. Immutable. */
public final class ValueType implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The ways in which a type is described. */
  public enum Shape {
    /** A class in the runtime's table, an enum, or the class of a user-defined type. */
    SCALAR,
    ARRAY,
    MAP,
    STRUCT,
    /** A type variable, whose class is its bound. */
    VARIABLE,
    /** The type of a constant that only Java can give. */
    JAVA_ONLY
  }

  private final Shape shape;
  private final Class<?> javaClass;
  private final Member[] members;
  private final @Nullable String name;
  private final @Nullable Serializable sqlType;
  private final int precision;
  private final int scale;
  private final boolean acceptsNull;
  private final boolean adapted;

  private ValueType(Shape shape, Class<?> javaClass, Member... members) {
    this(shape, javaClass, /* name= */ null, /* precision= */ 0, /* scale= */ 0, members);
  }

  private ValueType(
      Shape shape,
      Class<?> javaClass,
      @Nullable String name,
      int precision,
      int scale,
      Member... members) {
    this.shape = shape;
    this.javaClass = MethodType.methodType(javaClass).wrap().returnType();
    this.members = members;
    this.name = name;
    this.sqlType = null;
    this.precision = precision;
    this.scale = scale;
    this.acceptsNull = !javaClass.isPrimitive();
    this.adapted = false;
  }

  private ValueType(
      ValueType base, @Nullable Serializable sqlType, boolean acceptsNull, boolean adapted) {
    this.shape = base.shape;
    this.javaClass = base.javaClass;
    this.members = base.members;
    this.name = base.name;
    this.sqlType = sqlType;
    this.precision = base.precision;
    this.scale = base.scale;
    this.acceptsNull = acceptsNull;
    this.adapted = adapted;
  }

  public static ValueType of(Class<?> scalar) {
    return new ValueType(Shape.SCALAR, scalar);
  }

  public static ValueType decimal(int precision, int scale) {
    return new ValueType(Shape.SCALAR, BigDecimal.class, /* name= */ null, precision, scale);
  }

  /** A class that an instance of Spark's {@code UserDefinedType} converts. */
  public static ValueType userDefined(Object userDefinedType) {
    return of(Object.class).standingFor(userDefinedType);
  }

  public static ValueType arrayOf(ValueType element) {
    return new ValueType(Shape.ARRAY, List.class, Member.of("[]", element));
  }

  public static ValueType mapOf(ValueType key, ValueType value) {
    return new ValueType(Shape.MAP, Map.class, Member.of(".key", key), Member.of(".value", value));
  }

  public static ValueType structOf(Member... fields) {
    return new ValueType(Shape.STRUCT, Object.class, fields.clone());
  }

  public static ValueType variable(String name, Class<?> bound) {
    return new ValueType(Shape.VARIABLE, bound, name, /* precision= */ 0, /* scale= */ 0);
  }

  /** Returns this type with a {@link #sqlType}, as a call's arguments give one to a variable. */
  public ValueType standingFor(Object sqlType) {
    return new ValueType(this, (Serializable) sqlType, acceptsNull, adapted);
  }

  public static ValueType javaOnly(String javaType) {
    return new ValueType(
        Shape.JAVA_ONLY, Object.class, javaType, /* precision= */ 0, /* scale= */ 0);
  }

  /** Returns this type where a NULL means that there is no call, as it does for a primitive. */
  public ValueType nonNull() {
    return new ValueType(this, sqlType, false, adapted);
  }

  /** Returns this type as the SQL side of an adapter, whose Java side is a class. */
  public ValueType adapted() {
    return new ValueType(this, sqlType, true, true);
  }

  public Shape shape() {
    return shape;
  }

  /** The class of a scalar; for a primitive, its box. */
  public Class<?> javaClass() {
    return javaClass;
  }

  /** A struct's fields, an array's element, or a map's key and value. */
  public List<Member> members() {
    return Collections.unmodifiableList(Arrays.asList(members));
  }

  /** Returns the name of a type variable, or of a type that only Java can give. */
  public String name() {
    return requireNonNull(name);
  }

  /** Returns Spark's {@code DataType} for a user-defined type or a bound variable, or else null. */
  public @Nullable Object sqlType() {
    return sqlType;
  }

  /** Returns the precision that a decimal declares, or 0 for any other type. */
  public int precision() {
    return precision;
  }

  public int scale() {
    return scale;
  }

  /** Whether it is, or holds, a type variable. */
  public boolean isGeneric() {
    return shape == Shape.VARIABLE
        || Arrays.stream(members).anyMatch(member -> member.type().isGeneric());
  }

  public boolean acceptsNull() {
    return acceptsNull;
  }

  public boolean isAdapted() {
    return adapted;
  }
}
