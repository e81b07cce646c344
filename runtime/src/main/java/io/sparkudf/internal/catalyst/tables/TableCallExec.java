package io.sparkudf.internal.catalyst.tables;

import static io.sparkudf.internal.catalyst.compat.Code.format;

import io.sparkudf.internal.catalyst.compat.Code;
import io.sparkudf.internal.catalyst.compat.JavaCodegenExec;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.AttributeSet$;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;

/**
 * Spark's {@code Generate} for a table function. Unlike that, it asks for each row only when the
 * row is needed, in whole-stage code too.
 *
 * <p>Below an operator that takes all its input at once, such as an aggregate, its code is a plain
 * loop. Elsewhere the stage returns after each row that it outputs, so the loop is a method that
 * the stage resumes. A child such as a join may give more rows before it lets the stage return, so
 * that method reads copies of the input rows from a queue.
 *
 * <p>Outside whole-stage code its rows are generic, so its parent must be a projection.
 */
public final class TableCallExec extends JavaCodegenExec {
  private static final long serialVersionUID = 1L;
  private static final String OUTPUT_ROWS = "numOutputRows";

  private final Expression call;
  private final boolean outer;
  private final boolean keepsInput;
  private final ArrayList<Attribute> generated;
  private @Nullable SQLMetric outputRows;

  // The names in the generated class of the queue, and of the method that reads it.
  private String queue = "";
  private String resume = "";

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
    return new scala.collection.immutable.Map.Map1<>(OUTPUT_ROWS, outputRows());
  }

  private synchronized SQLMetric outputRows() {
    if (outputRows == null) {
      outputRows = SQLMetrics.createMetric(sparkContext(), "number of output rows");
    }
    return outputRows;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return mapPartitions(new PartitionRows(boundCall(), outer, keepsInput, outputRows()));
  }

  private BoundTableCall boundCall() {
    return (BoundTableCall) Trees.bind(call, Nodes.output(child));
  }

  /** It gives no row while the stage holds one, however many its child gives. */
  @Override
  public boolean needCopyResult() {
    return false;
  }

  /** The plain loop must not evaluate a column again for each row. The queue takes whole rows. */
  @Override
  public AttributeSet usedInputs() {
    return needStopCheck() ? AttributeSet$.MODULE$.empty() : inputSet();
  }

  @Override
  public String doProduce(CodegenContext context) {
    String resumption = "";
    if (needStopCheck()) {
      queue = Code.field(context, ArrayDeque.class, "new java.util.ArrayDeque()");
      resume = addResume(context);
      resumption = format("%s();\n%s\n", resume, shouldStopCheckCode());
    }
    return resumption + ((CodegenSupport) child).produce(context, this);
  }

  @Override
  protected String consumeInput(CodegenContext context, List<ExprCode> columns, ExprCode row) {
    String code;
    if (needStopCheck()) {
      code = format("%s\n%s.add(%s.copy());\n%s();", row.code(), queue, row.value(), resume);
    } else {
      InvokerCode invoker = new InvokerCode(boundCall(), outer, context);
      code = invoker.startCall() + "\n" + loop(invoker, columns, context);
    }
    // A scan looks at a limit only between its batches.
    return format("if (%s) {\n%s\n}", limitNotReached(), code);
  }

  /** Adds the method that goes on with the call for the queue's head, and gives its name. */
  private String addResume(CodegenContext context) {
    String name = context.freshName("resume");
    String input = context.freshName("input");
    String started = Code.field(context, boolean.class, "false");
    InvokerCode invoker = new InvokerCode(boundCall(), outer, context);
    List<ExprCode> columns = columnsOf(input, Nodes.output(child), context);
    return context.addNewFunction(
        name,
        String.join(
            "\n",
            format("private void %s() throws java.io.IOException {", name),
            format("while (%s && !shouldStop() && !%s.isEmpty()) {", limitNotReached(), queue),
            format("InternalRow %s = (InternalRow) %s.peek();", input, queue),
            format("if (!%s) {", started),
            invoker.startCall(),
            format("%s = true;", started),
            "}",
            loop(invoker, columns, context),
            format("%s = false;", started),
            format("%s.remove();", queue),
            "}",
            "}"),
        true);
  }

  /** Gives the parent the rest of a call's rows, each after the columns of its input. */
  private String loop(InvokerCode invoker, List<ExprCode> input, CodegenContext context) {
    String row = context.freshName("row");
    List<ExprCode> output = keepsInput ? new ArrayList<>(input) : new ArrayList<>();
    output.addAll(columnsOf(row, generated, context));
    return String.join(
        "\n",
        format("InternalRow %s = null;", row),
        format("while (%s && (%s = %s) != null) {", limitNotReached(), row, invoker.nextRow()),
        format("%s.add(1L);", metricTerm(context, OUTPUT_ROWS)),
        emit(context, output),
        shouldStopCheckCode(),
        "}");
  }

  /** Expressions that are generated after these read the same row. */
  private static List<ExprCode> columnsOf(
      String row, List<Attribute> attributes, CodegenContext context) {
    readFrom(row, context);
    List<ExprCode> columns = new ArrayList<>();
    for (Attribute column : attributes) {
      columns.add(
          new BoundReference(columns.size(), column.dataType(), column.nullable())
              .genCode(context));
    }
    return columns;
  }
}
