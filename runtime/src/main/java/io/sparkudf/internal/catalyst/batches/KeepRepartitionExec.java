package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.JavaExec;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.util.Collections;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/**
 * Passes rows on to the shuffle of a user's repartition, and hides how they are partitioned.
 *
 * <p>Spark drops such a shuffle if its input is partitioned alike. Adaptive execution then keeps
 * that partitioning only if nothing but its own projections, filters and sorts lie above, and a
 * {@link BatchCallsExec} is none of them.
 */
public final class KeepRepartitionExec extends JavaExec {
  private static final long serialVersionUID = 1L;

  public KeepRepartitionExec(SparkPlan child) {
    super(child);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute();
  }

  @Override
  public Seq<Attribute> output() {
    return Seqs.toScala(Nodes.output(child));
  }

  /** This lets a branch of the query that makes no calls reuse the shuffle. */
  @Override
  public SparkPlan doCanonicalize() {
    return child.canonicalized();
  }

  @Override
  protected SparkPlan withChild(SparkPlan newChild) {
    return new KeepRepartitionExec(newChild);
  }

  @Override
  protected List<Object> elements() {
    return Collections.singletonList(child);
  }
}
