package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.rules.Conditions;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;

/**
 * Divides a filter's conditions between Spark's operator and ours. Those before the first call stay
 * in Spark's. So does every test of a column for NULL, which Spark's generated code makes before
 * any condition that reads the column.
 */
final class FilterSplit {
  final List<Expression> sparks = new ArrayList<>();
  final List<Expression> ours = new ArrayList<>();

  private final List<Expression> all;

  FilterSplit(Expression condition) {
    all = Conditions.split(condition);
    for (Expression each : all) {
      (testsAColumn(each) || (ours.isEmpty() && !BatchableExpressions.areIn(each)) ? sparks : ours)
          .add(each);
    }
  }

  /**
   * Whether every condition that has state still gets the rows that it got in one filter. Those
   * depend on whether Spark runs the filter in whole-stage code, which moves tests for NULL and
   * stops at a condition that is NULL. Its other code does neither.
   */
  boolean keepsTheAnswer() {
    if (all.stream().noneMatch(StatefulExpressions::areIn)) {
      return true;
    }
    boolean onlyTheFirstHasState = all.stream().skip(1).noneMatch(StatefulExpressions::areIn);
    if (onlyTheFirstHasState && all.stream().noneMatch(FilterSplit::mayBeMoved)) {
      return true;
    }
    // Otherwise Spark's filter must keep all that decides those rows, and run in the same way.
    return ours.stream().noneMatch(each -> StatefulExpressions.areIn(each) || mayBeMoved(each))
        && Trees.find(ours, CodegenFallback.class::isInstance).isEmpty();
  }

  private static boolean mayBeMoved(Expression condition) {
    return condition instanceof IsNotNull && !BatchableExpressions.areIn(condition);
  }

  private static boolean testsAColumn(Expression condition) {
    return condition instanceof IsNotNull && ((IsNotNull) condition).child() instanceof Attribute;
  }
}
