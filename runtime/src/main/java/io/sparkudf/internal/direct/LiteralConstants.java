package io.sparkudf.internal.direct;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.call.Constants;
import io.sparkudf.internal.call.Invocation;
import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.conversion.ConversionException;
import io.sparkudf.internal.conversion.Display;
import io.sparkudf.internal.conversion.JavaOnlyConversion;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.Source;
import io.sparkudf.internal.conversion.Values;
import io.sparkudf.internal.conversion.ValuesReader;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.jspecify.annotations.Nullable;

/** Constants written in SQL. They travel as SQL values, so their Java types need not serialise. */
final class LiteralConstants implements Constants {
  private static final long serialVersionUID = 1L;

  private final Literal[] literals;
  private final Settings settings;

  private LiteralConstants(List<Literal> literals, Settings settings) {
    this.literals = literals.toArray(new Literal[0]);
    this.settings = settings;
  }

  /** Converts the values once here, so that a bad one fails at analysis. */
  static Constants of(Signature signature, List<Literal> literals, Settings settings) {
    Constants constants = new LiteralConstants(literals, settings);
    try {
      constants.open(signature);
    } catch (ConversionException | Misfit | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new Misfit("building a constant threw " + e + ".");
    }
    return constants;
  }

  static void requireSqlType(Member constant) {
    if (constant.conversion() instanceof JavaOnlyConversion) {
      throw new Misfit(
          "constant "
              + constant.name()
              + " is a "
              + constant.conversion().wanted()
              + ", which SQL cannot express. Give it to the function's helper or its register"
              + " method.");
    }
  }

  static Literal evaluate(Member constant, Expression argument) {
    Literal literal = valueOf(argument);
    if (literal == null) {
      throw new Misfit(
          "parameter "
              + constant.name()
              + " is a constant, but was given "
              + argument.sql()
              + ", whose value is known only when the query runs. Give it a literal.");
    }
    return literal;
  }

  /** The value of an expression that is the same on every row of every run, or else null. */
  static @Nullable Literal valueOf(Expression expression) {
    if (expression instanceof Literal) {
      return (Literal) expression;
    }
    // Spark calls the current time foldable, but fixes it anew for each run.
    if (!expression.references().isEmpty()
        || expression.containsPattern(TreePattern.CURRENT_LIKE())) {
      return null;
    }
    Expression evaluable = replaced(expression);
    return evaluable.foldable() ? new Literal(evaluable.eval(null), evaluable.dataType()) : null;
  }

  /** Some built-in functions, such as {@code to_date}, can be evaluated only once replaced. */
  private static Expression replaced(Expression expression) {
    if (expression instanceof UdfCall) {
      return expression;
    }
    return expression instanceof RuntimeReplaceable
        ? replaced(((RuntimeReplaceable) expression).replacement())
        : expression.mapChildren(LiteralConstants::replaced);
  }

  @Override
  public Values open(Signature signature) throws Throwable {
    Pack pack = Pack.of(Arrays.asList(literals));
    Source source = new CatalystSource(pack.dataType());
    Values values =
        ValuesReader.byPosition(signature.constants(), source, settings, Invocation.PARAMETER)
            .read(requireNonNull(pack.eval(null)));
    if (values == null) {
      throw new Misfit(
          signature.constants().stream()
              .map(Member::name)
              .collect(
                  joining(
                      " or ", "constant ", " is or holds a NULL that its Java type cannot take.")));
    }
    return values;
  }

  @Override
  public List<String> labels() {
    return Arrays.stream(literals).map(Display::value).collect(toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LiteralConstants
        && Arrays.equals(literals, ((LiteralConstants) other).literals);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(literals);
  }
}
