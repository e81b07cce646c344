package io.sparkudf.internal.catalyst.compat;

import java.util.Collections;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.collection.immutable.Seq;

/**
 * An expression in whose children Spark looks for no common subexpression. It would evaluate one
 * first, and so also on the rows where a guard spares it.
 */
public interface SharesNothing extends ConditionalExpression {
  @Override
  default Seq<Expression> alwaysEvaluatedInputs() {
    return Seqs.toScala(Collections.emptyList());
  }

  @Override
  default Seq<scala.collection.Seq<Expression>> branchGroups() {
    return Seqs.toScala(Collections.emptyList());
  }

  /** Spark 4 declares this. */
  default ConditionalExpression withNewAlwaysEvaluatedInputs(Seq<Expression> none) {
    return this;
  }
}
