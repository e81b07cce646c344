package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.JavaExec;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;

/**
 * Spark's {@code Generate} for a table function, without its copy of each row. The rows are
 * generic, so its parent must be a projection, whose generated code reads their values in place.
 */
public final class TableCallExec extends JavaExec {
  private static final long serialVersionUID = 1L;

  private final Expression call;
  private final boolean outer;
  private final boolean keepsInput;
  private final ArrayList<Attribute> generated;
  private @Nullable SQLMetric outputRows;

  /** {@code generated} is a Scala sequence of the function's columns. */
  public TableCallExec(
      Expression call, boolean outer, boolean keepsInput, Object generated, SparkPlan child) {
    super(child);
    this.call = call;
    this.outer = outer;
    this.keepsInput = keepsInput;
    this.generated = new ArrayList<>(Seqs.toJava(generated));
  }

  @Override
  protected List<Object> elements() {
    return Arrays.asList(call, outer, keepsInput, Seqs.toScala(generated), child);
  }

  @Override
  protected SparkPlan withChild(SparkPlan newChild) {
    return new TableCallExec(call, outer, keepsInput, Seqs.toScala(generated), newChild);
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Seqs.iterator(Arrays.asList(call, "outer=" + outer, Seqs.toScala(generated)));
  }

  @Override
  public scala.collection.immutable.Seq<Attribute> output() {
    List<Attribute> output = keepsInput ? Nodes.output(child) : new ArrayList<>();
    output.addAll(generated);
    return Seqs.toScala(output);
  }

  @Override
  public AttributeSet producedAttributes() {
    return AttributeSet.apply(Seqs.<Expression>toScala(generated));
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return new scala.collection.immutable.Map.Map1<>("numOutputRows", outputRows());
  }

  private synchronized SQLMetric outputRows() {
    if (outputRows == null) {
      outputRows = SQLMetrics.createMetric(sparkContext(), "number of output rows");
    }
    return outputRows;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    TableCall bound = (TableCall) Trees.bind(call, Nodes.output(child));
    return mapPartitions(new PartitionRows(bound, outer, keepsInput, outputRows()));
  }
}
