package io.sparkudf.internal.bind;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.ValueType;
import io.sparkudf.internal.types.Binder;
import io.sparkudf.internal.types.ConversionException;
import io.sparkudf.internal.types.Display;
import io.sparkudf.internal.types.Distance;
import io.sparkudf.internal.types.Literals;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.SqlTypes;
import io.sparkudf.internal.types.Varargs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;

/** A call's arguments, fitted to one overload. */
public final class Match {
  private final Body body;
  private final List<Argument> arguments;
  private final Binder binder;

  /** These are in the order of the call's arguments. */
  private final int[] distances;

  private final List<Input> constantInputs = new ArrayList<>();
  private final List<Input> columnInputs = new ArrayList<>();
  private final Slot constants;
  private final Slot columns;
  private final Slot result;
  private final boolean packed;
  private boolean usesDefault;
  private boolean skipsAnUntypedNull;

  /** Throws {@link Misfit} or {@link ConversionException} if they do not fit. */
  Match(SqlFunction function, Body body, List<Argument> arguments, Binder binder) {
    this.body = body;
    this.arguments = arguments;
    this.binder = binder;
    this.distances = new int[arguments.size()];
    Signature signature = body.signature();
    List<Member> sqlConstants = function.constantsInSql(signature);
    sqlConstants.forEach(Match::requireSqlType);
    int count = sqlConstants.size();
    List<Member> all = function.parametersInSql(signature);
    this.packed =
        all.subList(0, count).equals(sqlConstants)
            && Packing.comesPacked(
                signature, arguments.subList(Math.min(count, arguments.size()), arguments.size()));
    Map<Member, List<Integer>> positions =
        ArgumentOrder.assign(
            packed ? all.subList(0, count + 1) : all, !packed && signature.isVarargs(), arguments);
    Constants fixed = function.fixedConstants();
    this.usesDefault = fixed != null && fixed.usesDefault(body);
    this.constants = fitConstants(sqlConstants, positions);
    this.columns = packed ? fitPack(count) : fitColumns(positions);
    this.result = binder.result(signature.result());
  }

  private static void requireSqlType(Member constant) {
    if (constant.type().shape() == ValueType.Shape.JAVA_ONLY) {
      throw new Misfit(
          "constant "
              + constant.name()
              + " is a "
              + Display.type(constant.type())
              + ", which SQL cannot express. Give it to the function's helper or its register"
              + " method.");
    }
  }

  private Slot fitConstants(List<Member> parameters, Map<Member, List<Integer>> positions) {
    List<Slot> slots = new ArrayList<>();
    for (Member parameter : parameters) {
      List<Integer> given = requireNonNull(positions.get(parameter));
      if (!given.isEmpty() && !arguments.get(given.get(0)).isConstant()) {
        throw new Misfit(
            "parameter "
                + parameter.name()
                + " is a constant, but was given "
                + arguments.get(given.get(0)).sql()
                + ", whose value is known only when the query runs. Give it a literal.");
      }
      slots.add(fit(parameter, given, constantInputs));
    }
    return binder.arguments(parameters, slots);
  }

  private Slot fitColumns(Map<Member, List<Integer>> positions) {
    List<Member> parameters = signature().columns();
    List<Slot> slots = new ArrayList<>();
    for (Member parameter : parameters) {
      List<Integer> given = requireNonNull(positions.get(parameter));
      boolean varargs = signature().isVarargs() && slots.size() == parameters.size() - 1;
      slots.add(varargs ? fitVarargs(parameter, given) : fit(parameter, given, columnInputs));
    }
    return binder.arguments(parameters, slots);
  }

  /** Adds the input of a parameter that has one argument or none. */
  private Slot fit(Member parameter, List<Integer> positions, List<Input> inputs) {
    Input input =
        positions.isEmpty()
            ? Input.fixed(Literals.defaultOf(parameter))
            : inputFor(parameter, positions.get(0));
    Slot slot = binder.parameter(parameter, typeOf(input), inputs.size());
    inputs.add(input);
    if (positions.isEmpty()) {
      usesDefault = true;
    } else {
      distances[positions.get(0)] = Binder.distance(slot) + (input.isFixed() ? Distance.PARSED : 0);
      skipsAnUntypedNull |= slot.sqlType() instanceof NullType && !slot.type().acceptsNull();
    }
    return slot;
  }

  private DataType typeOf(Input input) {
    return input.isFixed() ? input.valueType() : arguments.get(input.position()).type();
  }

  /** The argument, or its parsed value if it is a text literal for a time. */
  private Input inputFor(Member parameter, int position) {
    Argument argument = arguments.get(position);
    if (!(argument.type() instanceof StringType)
        || !SqlKind.of(SqlTypes.of(parameter.type())).isTime()
        || !argument.isConstant()) {
      return Input.argument(position);
    }
    String text = argument.text();
    Object time = text == null ? null : Literals.parseTime(text);
    if (text != null && time == null) {
      throw ConversionException.badArgument(
          Binder.PARAMETER + parameter.name(),
          Display.type(parameter.type()),
          argument.type(),
          "is not a time like 2024-01-31, 2024-01-31 23:59:59.5 or 2024-01-31T23:59:59Z",
          text);
    }
    return Input.fixed(time);
  }

  private Slot fitVarargs(Member parameter, List<Integer> positions) {
    String path = Binder.PARAMETER + parameter.name();
    int first = columnInputs.size();
    if (positions.size() == 1) {
      int position = positions.get(0);
      DataType given = arguments.get(position).type();
      if (Varargs.takesWhole(parameter.type(), given, binder)) {
        Slot whole = Varargs.bindWhole(path, parameter.type(), given, first, binder);
        columnInputs.add(Input.argument(position));
        distances[position] = Binder.distance(whole);
        return whole;
      }
    }
    Member element = Member.of(parameter.name() + "[]", Varargs.element(parameter.type()));
    List<DataType> types = new ArrayList<>();
    for (int position : positions) {
      types.add(fit(element, Collections.singletonList(position), columnInputs).sqlType());
    }
    return binder.varargs(path, parameter.type(), types, Slot.NOWHERE, first);
  }

  private Slot fitPack(int position) {
    Argument pack = arguments.get(position);
    List<Member> parameters = signature().columns();
    Slot slots =
        binder.argumentsInOrder(
            parameters, Packing.typesIn(pack.type(), pack.knownLength(), parameters));
    columnInputs.add(Input.argument(position));
    distances[position] =
        slots.children().stream().mapToInt(Binder::distance).max().orElse(Distance.EXACT);
    return slots;
  }

  public Body body() {
    return body;
  }

  Signature signature() {
    return body.signature();
  }

  /** The constants that SQL gives. The ordinals of {@link #constants} count these. */
  public List<Input> constantInputs() {
    return constantInputs;
  }

  public Slot constants() {
    return constants;
  }

  /** What each row gives, in the order of the parameters. */
  public List<Input> columnInputs() {
    return columnInputs;
  }

  /** The call, once its constants are known. */
  public Binding bind(SqlFunction function, Constants values) {
    return new Binding(
        new Callee(function, body, values), columns, result, binder.variables(), packed);
  }

  DataType resultType() {
    return result.sqlType();
  }

  boolean usesDefault() {
    return usesDefault;
  }

  boolean isVariableArity() {
    return signature().isVarargs() && !packed;
  }

  boolean skipsAnUntypedNull() {
    return skipsAnUntypedNull;
  }

  /**
   * Whether the other overload narrows an argument, and this one narrows none without taking any
   * less faithfully, as it would by rounding an integer.
   */
  boolean avoidsNarrowingOf(Match other) {
    return IntStream.of(other.distances).anyMatch(Distance::narrows)
        && IntStream.of(distances).noneMatch(Distance::narrows)
        && IntStream.range(0, distances.length)
            .allMatch(i -> Distance.isLossless(distances[i]) || distances[i] <= other.distances[i]);
  }

  /** Whether this overload is no worse on any argument, and better on one. */
  boolean beats(Match other) {
    return IntStream.range(0, distances.length).allMatch(i -> distances[i] <= other.distances[i])
        && !Arrays.equals(distances, other.distances);
  }
}
