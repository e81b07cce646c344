package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.QuaternaryExpression;
import org.apache.spark.sql.catalyst.expressions.TernaryExpression;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.ObjectType;

/**
 * On which rows an expression evaluates each of its children. A guard may be too strict, since a
 * call that was not made ahead is made when its result is read. It must never be too lax.
 */
enum ChildEvaluation {
  ALL(
      "Alias BoundMethodCall ScalaUDF Pinned EqualNullSafe ConcatWs CreateArray CreateMap"
          + " CreateNamedStruct Greatest Least Murmur3Hash XxHash64"),
  ONLY_THE_FIRST(
      "IsNull IsNotNull IsNaN In InSet NaNvl Size Signum Round BRound GetJsonObject LikeAll"
          + " LikeAny NotLikeAll NotLikeAny ToPrettyString AssertNotNull CheckOverflowInTableInsert"
          + " KnownNotNull KnownNullable KnownNotContainsNull KnownFloatingPointNormalized"
          + " ArrayTransform ArrayFilter ArrayExists ArrayForAll ArrayAggregate ArraySort MapFilter"
          + " TransformKeys TransformValues"),
  UNTIL_A_NULL("Concat StaticInvoke Invoke"),
  UNTIL_A_VALUE("Coalesce"),
  UNTIL_FALSE("And"),
  UNTIL_TRUE("Or"),
  /** Conditions and values in turn, and perhaps a last value. */
  BRANCHES("If CaseWhen"),
  DIVISOR_FIRST("Divide IntegralDivide Remainder Pmod"),
  UNKNOWN("");

  static final Expression ALWAYS = new Literal(true, DataTypes.BooleanType);

  private static final Method ZERO_OF = Reflection.method(Literal.class, "default", 1);

  /** Their {@code eval} takes the children in order, and gives NULL at the first that is NULL. */
  private static final List<Class<?>> NULL_SAFE =
      Arrays.asList(
          UnaryExpression.class,
          BinaryArithmetic.class,
          BinaryExpression.class,
          TernaryExpression.class,
          QuaternaryExpression.class);

  private final String names;

  ChildEvaluation(String names) {
    this.names = " " + names + " ";
  }

  /** How many children, in their turns, are evaluated on rows that a guard can tell. */
  int knownTurns(List<Expression> children) {
    if (this == UNKNOWN) {
      return 0;
    }
    if (this == ONLY_THE_FIRST) {
      return 1;
    }
    if (this == UNTIL_A_NULL || this == DIVISOR_FIRST) {
      // These two guards may be too strict, which would hide rows from a child that has state.
      boolean isGuarded = false;
      for (int turn = 0; turn < children.size(); turn++) {
        Expression child = children.get(childAt(turn));
        if (isGuarded && StatefulExpressions.areIn(child)) {
          return turn;
        }
        isGuarded |= mayStopAfter(child);
      }
    }
    return children.size();
  }

  /** Whether some value of a child spares the later ones. */
  boolean mayStopAfter(Expression child) {
    return this != ALL && (this != UNTIL_A_NULL || child.nullable());
  }

  /** The condition, never NULL, that a child was reached and has not spared the next one. */
  Expression goesOn(Expression reached, Expression child) {
    Expression test = goesOnAfter(child);
    return reached.equals(ALWAYS) ? test : new And(reached, test);
  }

  private Expression goesOnAfter(Expression child) {
    switch (this) {
      case UNTIL_A_NULL:
        return new IsNotNull(child);
      case UNTIL_A_VALUE:
        return new IsNull(child);
      case UNTIL_FALSE:
        return isNotTrue(new Not(child));
      case UNTIL_TRUE:
        return isNotTrue(child);
      case DIVISOR_FIRST:
        return isNonZero(child);
      default:
        throw new IllegalStateException(name());
    }
  }

  static ChildEvaluation of(Expression expression) {
    if (!Nodes.children(expression).stream().allMatch(ChildEvaluation::fitsACell)) {
      return UNKNOWN;
    }
    Class<?> type = expression.getClass();
    for (ChildEvaluation each : values()) {
      if (each != UNKNOWN && each.names.contains(" " + type.getSimpleName() + " ")) {
        return each;
      }
    }
    return NULL_SAFE.contains(Reflection.method(type, "eval", 1).getDeclaringClass())
        ? UNTIL_A_NULL
        : UNKNOWN;
  }

  /** The position of the child whose turn it is. */
  int childAt(int turn) {
    return this == DIVISOR_FIRST ? 1 - turn : turn;
  }

  /** Spark 4 implements some functions by calling an object, which is then a literal. */
  private static boolean fitsACell(Expression expression) {
    return expression instanceof Literal || !(expression.dataType() instanceof ObjectType);
  }

  private static Expression isTrue(Expression condition) {
    return new EqualNullSafe(condition, ALWAYS);
  }

  private static Expression isNotTrue(Expression condition) {
    return new Not(isTrue(condition));
  }

  private static Expression isNonZero(Expression number) {
    Literal zero = Reflection.invoke(ZERO_OF, null, number.dataType());
    return isTrue(new Not(new EqualTo(number, zero)));
  }
}
