package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.rules.RealTimeStreams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.PlanLater;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;

/**
 * Plans a call of a table function as a {@link TableCallExec}. In a session without this strategy,
 * Spark's own operator gives the same rows, more slowly.
 */
public final class TableStrategy extends SparkStrategy {

  @Override
  public scala.collection.immutable.Seq<SparkPlan> apply(LogicalPlan plan) {
    Generator generator = plan instanceof Generate ? ((Generate) plan).generator() : null;
    return Seqs.toScala(
        generator instanceof BoundTableCall
                && generator.elementSchema().length() > 0
                && !RealTimeStreams.feed(plan)
            ? Collections.singletonList(plan((Generate) plan))
            : Collections.emptyList());
  }

  /** The projection has aliases, since Spark would remove one that only passed columns on. */
  private static SparkPlan plan(Generate generate) {
    List<Attribute> output = Nodes.output(generate);
    int kept = output.size() - generate.generator().elementSchema().length();
    List<Expression> columns = new ArrayList<>(output.subList(0, kept));
    List<Attribute> generated = new ArrayList<>();
    for (Attribute column : output.subList(kept, output.size())) {
      Attribute fresh = column.newInstance();
      generated.add(fresh);
      columns.add(Nodes.alias(fresh, column.name(), column.exprId()));
    }
    SparkPlan rows =
        new TableCallExec(
            (Expression) generate.generator(),
            generate.outer(),
            kept > 0,
            Seqs.toScala(generated),
            new PlanLater(generate.child()));
    return Nodes.projectExec(columns, rows);
  }
}
