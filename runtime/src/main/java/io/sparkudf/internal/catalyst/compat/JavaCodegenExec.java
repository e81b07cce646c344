package io.sparkudf.internal.catalyst.compat;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** What Scala's compiler adds to a {@link JavaExec} that takes part in whole-stage code. */
public abstract class JavaCodegenExec extends JavaExec implements CodegenSupport {
  private static final long serialVersionUID = 1L;
  private static final Method INPUT_RDDS = Reflection.method(CodegenSupport.class, "inputRDDs", 0);
  private static final Method CONSUME = Reflection.method(CodegenSupport.class, "consume", 3);
  private static final Method LIMIT_CHECKS =
      Reflection.method(CodegenSupport.class, "limitNotReachedChecks", 0);
  private static final Method SET_CURRENT_VARS =
      Reflection.method(CodegenContext.class, "currentVars_$eq", 1);

  private transient @Nullable CodegenSupport parent;

  protected JavaCodegenExec(SparkPlan child) {
    super(child);
  }

  /** Spark's {@code doConsume}: the code that takes one row of the child. */
  protected abstract String consumeInput(
      CodegenContext context, List<ExprCode> columns, ExprCode row);

  /** Spark's {@code consume}: the code that gives one row to the parent. */
  protected final String emit(CodegenContext context, List<ExprCode> columns) {
    return Reflection.invoke(CONSUME, this, context, Seqs.toScala(columns), null);
  }

  /** A condition that is false once a limit above this operator has all its rows. */
  protected final String limitNotReached() {
    List<String> checks = Reflection.list(LIMIT_CHECKS, this);
    return checks.isEmpty() ? "true" : String.join(" && ", checks);
  }

  /** Makes the expressions that are generated next read their columns from a row. */
  protected static void readFrom(String row, CodegenContext context) {
    context.INPUT_ROW_$eq(row);
    Reflection.invoke(SET_CURRENT_VARS, context, (Object) null);
  }

  @Override
  public final CodegenSupport parent() {
    return requireNonNull(parent);
  }

  @Override
  public final void parent_$eq(CodegenSupport newParent) {
    parent = newParent;
  }

  // With immutable.Seq as the return type, javac emits both Scala versions' signatures.
  @Override
  public final scala.collection.immutable.Seq<RDD<InternalRow>> inputRDDs() {
    return Seqs.toScala(Reflection.<RDD<InternalRow>>list(INPUT_RDDS, child));
  }

  @Override
  public final String doConsume(
      CodegenContext context, scala.collection.Seq<ExprCode> columns, ExprCode row) {
    return consumeInput(context, Seqs.toJava(columns), row);
  }

  /** Scala 2.13 calls this in place of the method above. */
  public final String doConsume(
      CodegenContext context, scala.collection.immutable.Seq<ExprCode> columns, ExprCode row) {
    return consumeInput(context, Seqs.toJava(columns), row);
  }
}
