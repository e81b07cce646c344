package io.sparkudf.internal.types;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.spi.Place;
import io.sparkudf.internal.spi.ValueType;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/**
 * A place in an argument or a result: the Java type there, the SQL type there, and where its
 * container holds it. {@link Binder} makes a tree of them, which is all that a cursor needs.
 */
public final class Slot implements Place, Serializable {
  /** The ordinal of a member that SQL left out, and of varargs that lie among their neighbours. */
  public static final int NOWHERE = -1;

  static final String RESULT = "the result";

  private static final long serialVersionUID = 1L;
  private static final Slot[] NO_CHILDREN = {};

  private final String path;
  private final ValueType type;
  private final DataType sqlType;
  private final SqlKind kind;
  private final int ordinal;
  private final Settings settings;
  private final Slot[] children;

  /** Maps a member's index to its slot: an array's elements share one, and a map's alternate. */
  private final int childMask;

  private final boolean standard;
  private final boolean aligned;
  private final boolean isEnum;

  @SuppressWarnings("serial") // Every standard value is serialisable.
  private final @Nullable Object defaultValue;

  // Threads may race to set these, since they are derived from the rest.
  private transient @Nullable Scalar scalar;
  private transient @Nullable Slot keys;
  private transient @Nullable Slot values;
  private transient @Nullable RowShapes rowShapes;
  private transient @Nullable UnaryOperator<Object> converter;

  /** A scalar, or a member that SQL left out. */
  Slot(
      String path,
      ValueType type,
      DataType sqlType,
      int ordinal,
      Settings settings,
      @Nullable Object defaultValue) {
    this(path, type, sqlType, ordinal, settings, NO_CHILDREN, 0, defaultValue);
  }

  /** A container. Its members are {@code numbered} if each has a slot of its own. */
  Slot(
      String path,
      ValueType type,
      DataType sqlType,
      int ordinal,
      Settings settings,
      boolean numbered,
      Slot... children) {
    this(
        path,
        type,
        sqlType,
        ordinal,
        settings,
        children,
        numbered ? -1 : children.length - 1,
        null);
  }

  private Slot(
      String path,
      ValueType type,
      DataType sqlType,
      int ordinal,
      Settings settings,
      Slot[] children,
      int childMask,
      @Nullable Object defaultValue) {
    this.path = path;
    this.type = type;
    this.sqlType = sqlType;
    this.kind = SqlKind.of(sqlType);
    this.ordinal = ordinal;
    this.settings = settings;
    this.children = children;
    this.childMask = childMask;
    this.defaultValue = defaultValue;
    this.standard = !isOpaque() && kind.isScalar() && kind.valueClass() == type.javaClass();
    this.isEnum = kind == SqlKind.STRING && Enum.class.isAssignableFrom(type.javaClass());
    this.aligned =
        IntStream.range(0, children.length)
            .allMatch(i -> children[i].ordinal == i && !children[i].needsAWiderGetter());
  }

  /** Whether a cursor's own getter for the Java type would not suit the SQL type. */
  private boolean needsAWiderGetter() {
    SqlKind wanted = SqlKind.ofClass(type.javaClass());
    return (wanted.isPrimitive() || wanted == SqlKind.STRING) && wanted != kind;
  }

  /** Whether Java takes the standard value here as it is. */
  public boolean isStandard() {
    return standard;
  }

  /** Whether each member lies at its own index, and each primitive or text has Java's own type. */
  public boolean isAligned() {
    return aligned;
  }

  public boolean isEnum() {
    return isEnum;
  }

  public String path() {
    return path;
  }

  public ValueType type() {
    return type;
  }

  /** The type of the argument or the result here; that of NULL where only values can tell. */
  public DataType sqlType() {
    return sqlType;
  }

  public SqlKind kind() {
    return kind;
  }

  public int ordinal() {
    return ordinal;
  }

  public Settings settings() {
    return settings;
  }

  public List<Slot> children() {
    return Collections.unmodifiableList(Arrays.asList(children));
  }

  public int childCount() {
    return children.length;
  }

  /** The slot of a member of this container. */
  public Slot child(int index) {
    return children[index & childMask];
  }

  /** A map's keys (0) or its values (1), as the container of an array. */
  public Slot side(int side) {
    Slot known = side == 0 ? keys : values;
    if (known == null) {
      known = new Slot(path, type, sqlType, ordinal, settings, false, children[side]);
      if (side == 0) {
        keys = known;
      } else {
        values = known;
      }
    }
    return known;
  }

  /** Whether these are varargs whose columns are children of the call itself. */
  public boolean isSpread() {
    return ordinal == NOWHERE && kind == SqlKind.STRUCT;
  }

  /** The standard value of a member that SQL left out. */
  public @Nullable Object defaultValue() {
    return defaultValue;
  }

  /** Returns the same place at another ordinal, with other children. */
  public Slot moved(int newOrdinal, DataType newType, List<Slot> newChildren) {
    return new Slot(
        path,
        type,
        newType,
        newOrdinal,
        settings,
        newChildren.toArray(NO_CHILDREN),
        childMask,
        defaultValue);
  }

  /** Whether both read the same values from one SQL value. */
  public boolean readsLike(Slot other) {
    if (ordinal != other.ordinal || children.length != other.children.length) {
      return false;
    }
    // A Row shows the names that its struct had at analysis.
    return children.length == 0
        ? sqlType.catalogString().equals(other.sqlType.catalogString())
        : IntStream.range(0, children.length)
            .allMatch(i -> children[i].readsLike(other.children[i]));
  }

  /** Returns the bindings of this slot to the schemas that the portable path's rows bring. */
  public RowShapes rowShapes() {
    RowShapes known = rowShapes;
    if (known == null) {
      known = new RowShapes(this);
      rowShapes = known;
    }
    return known;
  }

  /** Returns the direct path's one conversion of the values here, which any thread may use. */
  public UnaryOperator<Object> converter(Function<Slot, UnaryOperator<Object>> create) {
    UnaryOperator<Object> known = converter;
    if (known == null) {
      known = create.apply(this);
      converter = known;
    }
    return known;
  }

  Scalar scalar() {
    Scalar known = scalar;
    if (known == null) {
      known = Scalars.of(type);
      scalar = known;
    }
    return known;
  }

  /** The Java value of a standard value, or null if this slot takes none of its class. */
  public @Nullable Object toJava(Object standard) {
    return scalar().toJava.apply(standard, this);
  }

  /** The standard value of a result. */
  public Object toSql(Object value) {
    return requireNonNull(scalar().toSql.apply(value, this));
  }

  /** Whether this is a type variable, whose values are not converted. */
  public boolean isOpaque() {
    return type.shape() == ValueType.Shape.VARIABLE;
  }

  /** Whether different Java values here are always different in SQL. */
  public boolean keepsValuesApart() {
    return !type.isAdapted()
        && (isOpaque() || (type.shape() == ValueType.Shape.SCALAR && scalar().keepsValuesApart));
  }

  public ConversionException wrongType(DataType given) {
    return ConversionException.wrongType(path, Display.type(type), given, "");
  }

  public ConversionException badArgument(String clause, Object value) {
    return badArgument(Display.type(type), clause, value);
  }

  public ConversionException badArgument(String wanted, String clause, Object value) {
    DataType given = sqlType instanceof NullType ? SqlTypes.ofValue(value) : sqlType;
    return ConversionException.badArgument(path, wanted, given, clause, value);
  }

  public ConversionException badResult(String clause, @Nullable Object value) {
    String problem = path + " is " + Display.type(type) + ", but the value returned " + clause;
    return new ConversionException(problem, false, value, null);
  }

  @Override
  public RuntimeException hasEqualKeys() {
    return badContainer("has two keys that are equal in Java");
  }

  @Override
  public RuntimeException holdsNull(String className) {
    return badContainer("holds a NULL, which Java's " + className + " cannot");
  }

  private ConversionException badContainer(String clause) {
    DataType given = sqlType instanceof NullType ? SqlTypes.of(type) : sqlType;
    return ConversionException.badArgument(path, Display.type(type), given, clause, null);
  }

  @Override
  public RuntimeException threw(Throwable cause) {
    if (cause instanceof ConversionException) {
      return (ConversionException) cause;
    }
    String step = path.startsWith(RESULT) ? "converting the result" : "building an argument";
    return new ConversionException(
        step + " threw " + cause.getClass().getName() + ", at " + path, false, null, cause);
  }
}
