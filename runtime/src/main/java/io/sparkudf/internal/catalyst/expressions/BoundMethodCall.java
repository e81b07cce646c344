package io.sparkudf.internal.catalyst.expressions;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.values.ResultForm;
import io.sparkudf.internal.exec.Instances;
import io.sparkudf.internal.exec.TaskLocal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;

/**
 * A call as it runs. Its children are the inputs of its binding. Spark may replace them with any
 * expressions of the same values, and neither the binding nor the data type changes.
 */
public final class BoundMethodCall extends JavaExpression implements UserDefinedExpression {
  private static final long serialVersionUID = 1L;

  private final Binding binding;
  private final Instances instances;
  private final Folding folding;
  private final TaskLocal<Invoker> interpreters = new TaskLocal<>();

  // Threads may race to set these. The worst outcome is a call that is made again.
  private transient boolean triedToFold;
  private transient @Nullable Literal folded;

  public BoundMethodCall(Binding binding, List<Expression> inputs) {
    this(binding, inputs, new Folding());
  }

  BoundMethodCall(Binding binding, List<Expression> inputs, Folding folding) {
    this(binding, inputs, new Instances(binding.callee()), folding);
  }

  private BoundMethodCall(
      Binding binding, List<Expression> inputs, Instances instances, Folding folding) {
    super(inputs);
    this.binding = binding;
    this.instances = instances;
    this.folding = folding;
  }

  public Binding binding() {
    return binding;
  }

  public List<Expression> inputs() {
    return arguments;
  }

  @Override
  protected Expression with(List<Expression> newArguments) {
    return new BoundMethodCall(binding, newArguments, instances, folding);
  }

  /** The invoker serves only one thread. */
  public Invoker newInvoker() {
    return new Invoker(binding, instances, arguments);
  }

  CallSite newSite(ResultForm form) {
    return new CallSite(binding, instances, form, arguments);
  }

  @Override
  public boolean foldable() {
    if (!triedToFold) {
      folded = folding.resultOf(binding, arguments);
      triedToFold = true;
    }
    return folded != null;
  }

  @Override
  public @Nullable Object eval(InternalRow input) {
    if (folded != null) {
      return folded.value();
    }
    InternalRow values = evaluate(arguments, arguments.size(), input);
    Invoker invoker = interpreters.get();
    return (invoker != null ? invoker : interpreters.set(newInvoker())).apply(values);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return new ScalarCode(this, context).generate(result);
  }

  @Override
  public DataType dataType() {
    return binding.result().sqlType();
  }

  @Override
  public boolean nullable() {
    return binding.isNullable();
  }

  @Override
  public boolean deterministic() {
    return binding.callee().signature().isDeterministic() && super.deterministic();
  }

  /** From Spark 4.2 this keeps a filter from being pushed through the call, and so repeating it. */
  public boolean expensive() {
    return true;
  }

  /** Spark's rules know a UDF by this pattern or by {@link UserDefinedExpression}. */
  @Override
  public scala.collection.immutable.Seq<Enumeration.Value> nodePatterns() {
    return Seqs.toScala(Collections.singletonList(TreePattern.SCALA_UDF()));
  }

  @Override
  public String name() {
    return binding.callee().name();
  }

  @Override
  public String prettyName() {
    return name();
  }

  @Override
  protected List<String> shownArguments(Function<Expression, String> show) {
    List<String> shown = new ArrayList<>(binding.callee().constants().labels());
    shown.addAll(super.shownArguments(show));
    return shown;
  }

  @Override
  protected List<?> fields() {
    return Collections.singletonList(binding);
  }
}
