package io.sparkudf.internal.catalyst.batches;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.compat.JavaExec;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * A filter, then a limit on each partition, then some results, whose calls are made in batches and
 * ahead of their rows. Its outputs are the results, followed by all the columns of its input. With
 * any results its rows are generic, and throw when a failed one is read, so its parent must be a
 * projection.
 */
public final class BatchCallsExec extends JavaExec {
  private static final long serialVersionUID = 1L;

  private static final Method ORDERING = Reflection.method(SparkPlan.class, "outputOrdering", 0);

  private final ArrayList<Expression> outputs;
  private final ArrayList<Expression> conditions;
  private final int limit;
  private @Nullable Metrics counters;

  /** The outputs and the conditions are Scala's sequences. */
  public BatchCallsExec(Object outputs, Object conditions, int limit, SparkPlan child) {
    super(child);
    this.outputs = new ArrayList<>(Seqs.toJava(outputs));
    this.conditions = new ArrayList<>(Seqs.toJava(conditions));
    this.limit = limit;
  }

  static BatchCallsExec of(
      List<? extends Expression> outputs, List<Expression> conditions, SparkPlan child) {
    return new BatchCallsExec(
        Seqs.toScala(outputs), Seqs.toScala(conditions), BatchPlan.ALL_ROWS, child);
  }

  SparkPlan withResults(List<Expression> results) {
    List<Expression> all = new ArrayList<>(results);
    all.addAll(outputs);
    return new BatchCallsExec(Seqs.toScala(all), Seqs.toScala(conditions), limit, child);
  }

  boolean filters() {
    return !conditions.isEmpty();
  }

  SparkPlan withLimit(int newLimit) {
    SparkPlan limited =
        new BatchCallsExec(Seqs.toScala(outputs), Seqs.toScala(conditions), newLimit, child);
    // Adaptive execution is off for a plan in which any operator has lost its logical link.
    limited.copyTagsFrom(this);
    return limited;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    List<Expression> results = outputs.subList(0, outputs.size() - Nodes.output(child).size());
    BatchPlan batchPlan = BatchPlanBuilder.build(conditions, limit, results, child);
    return mapPartitions(new BatchPlanRunner(batchPlan, counters()));
  }

  // With immutable.Seq as the return type, javac emits both Scala versions' signatures.
  @Override
  public Seq<Attribute> output() {
    return Seqs.toScala(
        outputs.stream().map(each -> ((NamedExpression) each).toAttribute()).collect(toList()));
  }

  @Override
  public Partitioning outputPartitioning() {
    return asProjection().outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return Seqs.toScala(Reflection.<SortOrder>list(ORDERING, asProjection()));
  }

  /** Spark's own projection knows what its aliases keep of a partitioning and an order. */
  private SparkPlan asProjection() {
    return Nodes.projectExec(outputs, child);
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return counters().byName();
  }

  private synchronized Metrics counters() {
    if (counters == null) {
      counters = new Metrics(sparkContext());
    }
    return counters;
  }

  @Override
  protected SparkPlan withChild(SparkPlan newChild) {
    return new BatchCallsExec(Seqs.toScala(outputs), Seqs.toScala(conditions), limit, newChild);
  }

  @Override
  protected List<Object> elements() {
    return Arrays.asList(Seqs.toScala(outputs), Seqs.toScala(conditions), limit, child);
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    List<Object> shown = new ArrayList<>(elements().subList(0, 2));
    if (limit != BatchPlan.ALL_ROWS) {
      shown.add("limit=" + limit);
    }
    return Seqs.iterator(shown);
  }
}
