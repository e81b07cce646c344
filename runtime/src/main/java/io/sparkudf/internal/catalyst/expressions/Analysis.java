package io.sparkudf.internal.catalyst.expressions;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Argument;
import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.bind.Constants;
import io.sparkudf.internal.bind.Input;
import io.sparkudf.internal.bind.JavaConstants;
import io.sparkudf.internal.bind.Match;
import io.sparkudf.internal.bind.Misfit;
import io.sparkudf.internal.bind.Overloads;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.values.CatalystValues;
import io.sparkudf.internal.types.Settings;
import io.sparkudf.internal.types.SqlKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What analysis has decided about a call whose arguments are resolved: its binding, or why it has
 * none. It holds for any later children of the same types, such as a column that Spark has put in
 * the place of an equal literal. Immutable.
 */
public final class Analysis implements Serializable {
  private static final long serialVersionUID = 1L;

  private final DataType[] types;

  /** Each argument that was evaluated has its value here, at its position. */
  private final @Nullable Literal[] values;

  private final @Nullable Binding binding;
  private final @Nullable String problem;

  /** Each input of the binding has the position of its argument, or else a fixed value. */
  private final int[] positions;

  private final @Nullable Literal[] fixed;

  private final Folding folding = new Folding();

  private Analysis(
      List<ExpressionArgument> arguments,
      @Nullable Binding binding,
      List<Input> inputs,
      @Nullable String problem) {
    this.types = arguments.stream().map(Argument::type).toArray(DataType[]::new);
    this.values = arguments.stream().map(ExpressionArgument::knownValue).toArray(Literal[]::new);
    this.binding = binding;
    this.problem = problem;
    this.positions = inputs.stream().mapToInt(Input::position).toArray();
    this.fixed =
        inputs.stream()
            .map(input -> input.isFixed() ? literalOf(input) : null)
            .toArray(Literal[]::new);
  }

  /** Binds a call, unless an earlier analysis of it holds for these children too. */
  static Analysis of(
      SqlFunction function,
      List<Expression> children,
      ArgumentLabel[] labels,
      Settings settings,
      @Nullable Analysis earlier) {
    List<ExpressionArgument> arguments = new ArrayList<>();
    boolean holds = earlier != null && earlier.binding != null;
    for (int i = 0; i < labels.length; i++) {
      Expression child = children.get(i);
      if (earlier != null && earlier.types[i].equals(child.dataType())) {
        child = earlier.values[i] != null ? earlier.values[i] : child;
      } else {
        holds = false;
      }
      arguments.add(new ExpressionArgument(labels[i], requireNonNull(child)));
    }
    return holds ? requireNonNull(earlier) : bind(function, arguments, settings);
  }

  private static Analysis bind(
      SqlFunction function, List<ExpressionArgument> arguments, Settings settings) {
    try {
      Match match = Overloads.choose(function, new ArrayList<>(arguments), settings);
      return new Analysis(
          arguments,
          match.bind(function, constants(function, match, arguments)),
          match.columnInputs(),
          null);
    } catch (Misfit e) {
      return new Analysis(arguments, null, Collections.emptyList(), e.problem());
    }
  }

  private static Constants constants(
      SqlFunction function, Match match, List<ExpressionArgument> arguments) {
    Constants given = function.fixedConstants();
    if (given != null || match.constantInputs().isEmpty()) {
      return given != null ? given : JavaConstants.NONE;
    }
    List<Expression> literals = new ArrayList<>();
    for (Input input : match.constantInputs()) {
      literals.add(
          input.isFixed()
              ? literalOf(input)
              : requireNonNull(arguments.get(input.position()).knownValue()));
    }
    boolean hidden = arguments.stream().anyMatch(ExpressionArgument::isHidden);
    return new SqlConstants(match.body(), match.constants(), literals, hidden);
  }

  private static Literal literalOf(Input input) {
    Object value = input.value();
    DataType type = input.valueType();
    return new Literal(
        value == null ? null : CatalystValues.fromStandard(value, SqlKind.of(type), type), type);
  }

  public @Nullable String problem() {
    return problem;
  }

  public Binding binding() {
    if (binding == null) {
      throw new IllegalStateException(problem);
    }
    return binding;
  }

  /** The call that runs, on the children as they are now. */
  BoundMethodCall call(List<Expression> children) {
    List<Expression> inputs = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      Literal value = fixed[i];
      inputs.add(value != null ? value : children.get(positions[i]));
    }
    return new BoundMethodCall(binding(), inputs, folding);
  }
}
