package io.sparkudf.internal.direct;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.call.Call;
import io.sparkudf.internal.call.Constants;
import io.sparkudf.internal.call.Invocation;
import io.sparkudf.internal.call.JavaConstants;
import io.sparkudf.internal.call.Packing;
import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.call.UdfMethod;
import io.sparkudf.internal.conversion.Distance;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.SqlTypes;
import io.sparkudf.internal.conversion.VarargsConversion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A call's arguments, fitted to one overload. */
final class Binding {
  private final SqlFunction function;
  private final UdfMethod method;
  private final Settings settings;
  private final List<Expression> arguments;

  /** By the argument's position in the call. */
  private final int[] distances;

  private final Constants constants;
  private final List<Expression> columns = new ArrayList<>();
  private final MethodCall call;
  private boolean packed;
  private boolean variableArity;

  /** Throws {@link Misfit} or {@link ConversionException} if they do not fit. */
  Binding(
      SqlFunction function,
      UdfMethod method,
      List<Expression> arguments,
      @Nullable String[] names,
      Settings settings) {
    this.function = function;
    this.method = method;
    this.settings = settings;
    this.arguments = arguments;
    this.distances = new int[arguments.size()];

    Signature signature = method.signature();
    List<Member> sqlConstants = function.constantsInSql(signature);
    int count = sqlConstants.size();
    boolean comesPacked = signature.isWide() && names.length == count + 1 && names[count] == null;
    List<Member> parameters = new ArrayList<>(sqlConstants);
    parameters.addAll(comesPacked ? signature.columns().subList(0, 1) : signature.columns());
    sqlConstants.forEach(LiteralConstants::requireSqlType);
    List<List<Integer>> positions =
        ArgumentOrder.assign(parameters, !comesPacked && signature.varargs() != null, names);

    List<Literal> literals = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int position = positions.get(i).get(0);
      literals.add(LiteralConstants.evaluate(parameters.get(i), fit(parameters.get(i), position)));
    }
    Constants fixed = function.fixedConstants();
    this.constants =
        fixed != null
            ? fixed
            : count == 0 ? JavaConstants.NONE : LiteralConstants.of(signature, literals, settings);
    if (comesPacked) {
      unpack(count);
    } else {
      for (int i = count; i < parameters.size(); i++) {
        columns.add(fitColumn(parameters.get(i), positions.get(i)));
      }
    }
    this.call = callOn(columns);
  }

  private Expression fitColumn(Member parameter, List<Integer> positions) {
    if (!(parameter.conversion() instanceof VarargsConversion)) {
      return fit(parameter, positions.get(0));
    }
    variableArity = true;
    VarargsConversion varargs = (VarargsConversion) parameter.conversion();
    if (positions.size() == 1
        && varargs.takesWhole(arguments.get(positions.get(0)).dataType(), settings)) {
      return fit(parameter, positions.get(0));
    }
    Member element = Member.of(parameter.name() + "[]", varargs.element());
    return Pack.of(positions.stream().map(position -> fit(element, position)).collect(toList()));
  }

  private Expression fit(Member parameter, int position) {
    Expression argument = arguments.get(position);
    Expression parsed = TimeLiterals.parseFor(parameter, argument);
    Expression fitted = parsed != null ? parsed : argument;
    distances[position] =
        parameter.distance(fitted.dataType(), settings, Invocation.PARAMETER)
            + (parsed != null ? Distance.PARSED : 0);
    return fitted;
  }

  private void unpack(int position) {
    List<Member> parameters = signature().columns();
    Expression pack = arguments.get(position);
    List<DataType> types = typesIn(pack, parameters);
    for (int i = 0; i < types.size(); i++) {
      int distance = parameters.get(i).distance(types.get(i), settings, Invocation.PARAMETER);
      distances[position] = Math.max(distances[position], distance);
    }
    // What is packed on the spot need never be packed.
    List<Expression> parts = Reflected.children(pack);
    if (pack instanceof CreateNamedStruct) {
      IntStream.range(0, types.size()).forEach(i -> columns.add(parts.get(2 * i + 1)));
    } else if (pack instanceof CreateArray) {
      columns.addAll(parts);
    } else {
      columns.add(pack);
      packed = true;
    }
  }

  private static List<DataType> typesIn(Expression pack, List<Member> parameters) {
    DataType type = pack.dataType();
    List<DataType> types;
    if (type instanceof StructType) {
      types = SqlTypes.children(type);
    } else if (type instanceof ArrayType && Packing.fitsAnArray(parameters)) {
      int size = pack instanceof CreateArray ? Reflected.children(pack).size() : parameters.size();
      types = Collections.nCopies(size, ((ArrayType) type).elementType());
    } else if (type instanceof NullType) {
      types = Collections.nCopies(parameters.size(), type);
    } else {
      throw Packing.notPacked(parameters, type);
    }
    if (types.size() != parameters.size()) {
      throw Packing.wrongCount(parameters, type, types.size());
    }
    return types;
  }

  Signature signature() {
    return method.signature();
  }

  boolean isVariableArity() {
    return variableArity;
  }

  /** Whether this overload is no worse on any argument, and better on one. */
  boolean beats(Binding other) {
    return IntStream.range(0, distances.length).allMatch(i -> distances[i] <= other.distances[i])
        && !Arrays.equals(distances, other.distances);
  }

  /** The call on its columns as they were written. */
  MethodCall call() {
    return call;
  }

  /** A new call, which asks each struct column only for the fields that the method takes. */
  MethodCall narrowedCall() {
    List<Expression> inputs = new ArrayList<>(columns);
    for (int i = 0; !packed && i < inputs.size(); i++) {
      inputs.set(
          i, Pack.narrow(inputs.get(i), signature().columns().get(i).conversion(), settings));
    }
    return callOn(inputs);
  }

  private MethodCall callOn(List<Expression> inputs) {
    return MethodCall.of(new Call(function, method, constants), settings, inputs, packed);
  }
}
