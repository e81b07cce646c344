package io.sparkudf.internal.types;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/**
 * Fits Java types to SQL types, and fixes the position of every field. It throws a {@link
 * ConversionException} for a type that does not fit. The type of an untyped NULL fits everything.
 *
 * <p>It widens a type variable as it meets it, so the slots of a generic call are right only when
 * they are bound for the second time.
 */
public final class Binder {
  public static final String PARAMETER = "parameter ";

  private final Settings settings;
  private final TypeVariables variables;

  public Binder(Settings settings) {
    this.settings = settings;
    this.variables = new TypeVariables(settings);
  }

  public boolean hasMetAVariable() {
    return !variables.isEmpty();
  }

  /** What the variables stand for, once every argument is bound. */
  public TypeVariables variables() {
    return variables;
  }

  /** The slot of a parameter whose argument has an ordinal among the call's. */
  public Slot parameter(Member parameter, DataType given, int ordinal) {
    return bind(PARAMETER + parameter.name(), parameter.type(), given, ordinal);
  }

  /** A slot whose members are a call's parameters. */
  public Slot arguments(List<Member> parameters, List<Slot> slots) {
    ValueType type = ValueType.structOf(parameters.toArray(new Member[0]));
    return new Slot(
        "the arguments", type, new StructType(), 0, settings, true, slots.toArray(new Slot[0]));
  }

  /** The slots of parameters that take arguments of these types, in order. */
  public Slot argumentsInOrder(List<Member> parameters, List<DataType> given) {
    return arguments(
        parameters,
        IntStream.range(0, parameters.size())
            .mapToObj(i -> parameter(parameters.get(i), given.get(i), i))
            .collect(toList()));
  }

  /** A slot whose only member is a result. */
  public Slot result(ValueType type) {
    DataType sqlType = SqlTypes.of(type, variables::typeOf);
    if (SqlTypes.contains(
        sqlType,
        part ->
            part instanceof MapType
                && SqlTypes.contains(((MapType) part).keyType(), MapType.class::isInstance))) {
      throw new ConversionException(
          "the result would be " + Display.type(sqlType) + ", but a map's keys hold no maps",
          true,
          null,
          null);
    }
    Slot result = bind(Slot.RESULT, type, sqlType, 0);
    return new Slot(Slot.RESULT, type, result.sqlType(), 0, settings, false, result);
  }

  /**
   * The slot of varargs, each of which is converted from its own type. They are the fields of a
   * struct at the ordinal, or else the call's own arguments from {@code first} on.
   */
  public Slot varargs(String path, ValueType array, List<DataType> given, int ordinal, int first) {
    ValueType element = array.members().get(0).type();
    Slot[] columns = new Slot[given.size()];
    Arrays.setAll(columns, i -> bind(path + "[]", element, given.get(i), first + i));
    return new Slot(path, array, SqlTypes.structOf(given), ordinal, settings, true, columns);
  }

  /** Whether an argument would fit beside those bound so far. It widens no variable. */
  public boolean accepts(ValueType type, DataType given) {
    Binder trial = new Binder(settings);
    trial.variables.addAll(variables);
    try {
      trial.bind("", type, given, 0);
      return true;
    } catch (ConversionException e) {
      return false;
    }
  }

  public Slot bind(String path, ValueType type, DataType given, int ordinal) {
    boolean untyped = given instanceof NullType;
    List<Member> members = type.members();
    switch (type.shape()) {
      case ARRAY:
      case MAP:
        if (untyped || SqlKind.of(given).valueClass() == type.javaClass()) {
          List<DataType> parts = untyped ? Arrays.asList(given, given) : SqlTypes.children(given);
          Slot[] children = new Slot[members.size()];
          Arrays.setAll(
              children,
              i -> bind(path + members.get(i).name(), members.get(i).type(), parts.get(i), i));
          return new Slot(path, type, given, ordinal, settings, false, children);
        }
        break;
      case STRUCT:
        if (untyped || given instanceof StructType) {
          return new Slot(path, type, given, ordinal, settings, true, fields(path, type, given));
        }
        break;
      case VARIABLE:
        return new Slot(
            path,
            type.standingFor(variables.add(path, type, given)),
            given,
            ordinal,
            settings,
            null);
      case SCALAR:
        Slot slot = new Slot(path, type, given, ordinal, settings, null);
        if (untyped || slot.scalar().distance.applyAsInt(given) != Distance.NONE) {
          return slot;
        }
        break;
      default:
    }
    throw ConversionException.wrongType(path, Display.type(type), given, "");
  }

  private Slot[] fields(String path, ValueType struct, DataType given) {
    // Without a type there are no values to read, or else each Row brings its own schema.
    if (given instanceof NullType) {
      return new Slot[0];
    }
    List<Member> members = struct.members();
    List<DataType> types = SqlTypes.children(given);
    int[] ordinals = FieldMatching.ordinals(path, struct, (StructType) given, settings);
    Slot[] fields = new Slot[ordinals.length];
    for (int i = 0; i < fields.length; i++) {
      Member field = members.get(i);
      String fieldPath = path + "." + field.name();
      fields[i] =
          ordinals[i] == Slot.NOWHERE
              ? new Slot(
                  fieldPath,
                  field.type(),
                  DataTypes.NullType,
                  Slot.NOWHERE,
                  settings,
                  Literals.defaultOf(field))
              : bind(fieldPath, field.type(), types.get(ordinals[i]), ordinals[i]);
    }
    return fields;
  }

  /** How far a bound argument is from its parameter, on the scale of {@link Distance}. */
  public static int distance(Slot slot) {
    return distance(slot, Distance.ANY);
  }

  private static int distance(Slot slot, int furthestScalar) {
    if (slot.sqlType() instanceof NullType) {
      return Distance.EXACT;
    }
    if (slot.type().shape() == ValueType.Shape.SCALAR || slot.isOpaque()) {
      return Math.min(slot.scalar().distance.applyAsInt(slot.sqlType()), furthestScalar);
    }
    boolean isStruct = slot.type().shape() == ValueType.Shape.STRUCT;
    int furthest =
        slot.children().stream()
            .mapToInt(child -> distance(child, isStruct ? Distance.ANY_FIELD : furthestScalar))
            .max()
            .orElse(Distance.EXACT);
    if (!isStruct) {
      return furthest;
    }
    // A record that has exactly the struct's fields beats one that ignores some, or lacks some.
    int used =
        (int) slot.children().stream().filter(field -> field.ordinal() != Slot.NOWHERE).count();
    return furthest
        + (((StructType) slot.sqlType()).length() - used) * Distance.IGNORED_FIELD
        + (used < slot.childCount() ? Distance.LOSSLESS : 0);
  }
}
