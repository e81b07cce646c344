package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.Reflection;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.jspecify.annotations.Nullable;

/**
 * On which rows an expression evaluates each of its children. A guard may be too strict, since a
 * call that was not made ahead is made when its result is read. It must never be too lax.
 */
enum Evaluation {
  ALL(
      "BoundMethodCall ScalaUDF Pinned EqualNullSafe ConcatWs CreateArray CreateMap"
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

  Evaluation(String names) {
    this.names = " " + names + " ";
  }

  /**
   * A condition, never NULL, under which a child is sure to be evaluated; null if none is known.
   * {@code sibling} gives the value of a child that is evaluated before it.
   */
  @Nullable Expression guard(int child, IntFunction<Expression> sibling) {
    IntStream earlier = IntStream.range(0, child);
    switch (this) {
      case ALL:
        return ALWAYS;
      case ONLY_THE_FIRST:
        return child == 0 ? ALWAYS : null;
      case UNTIL_A_NULL:
        return all(earlier.mapToObj(sibling).map(IsNotNull::new));
      case UNTIL_A_VALUE:
        return all(earlier.mapToObj(sibling).map(IsNull::new));
      case UNTIL_FALSE:
        return child == 0 ? ALWAYS : isNotTrue(new Not(sibling.apply(0)));
      case UNTIL_TRUE:
        return child == 0 ? ALWAYS : isNotTrue(sibling.apply(0));
      case BRANCHES:
        return all(
            earlier
                .filter(i -> i % 2 == 0)
                .mapToObj(
                    i -> i == child - 1 ? isTrue(sibling.apply(i)) : isNotTrue(sibling.apply(i))));
      case DIVISOR_FIRST:
        return child == 1 ? ALWAYS : isNonZero(sibling.apply(1));
      default:
        return null;
    }
  }

  static Evaluation of(Expression expression) {
    Class<?> type = expression.getClass();
    for (Evaluation each : values()) {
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

  static Expression all(Stream<Expression> conditions) {
    return conditions.filter(each -> !isAlways(each)).reduce(And::new).orElse(ALWAYS);
  }

  private static boolean isAlways(Expression condition) {
    return condition.equals(ALWAYS)
        || (condition instanceof IsNotNull && !((IsNotNull) condition).child().nullable());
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
