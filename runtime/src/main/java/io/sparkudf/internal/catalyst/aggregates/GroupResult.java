package io.sparkudf.internal.catalyst.aggregates;

import static io.sparkudf.internal.catalyst.compat.Code.format;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.expressions.Operand;
import io.sparkudf.internal.exec.TaskLocal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The result of a group whose stored state is its child, or of no rows if that is NULL. */
final class GroupResult extends JavaExpression
    implements Function<byte @Nullable [], @Nullable Object> {
  private static final long serialVersionUID = 1L;

  private final AggregateContent call;

  /** Whether Spark may also use it in the place of a result that is NULL. */
  private final boolean isAmbiguous;

  private final TaskLocal<AggregateInvoker> invoker = new TaskLocal<>();

  GroupResult(AggregateContent call, boolean isAmbiguous, Expression state) {
    super(Collections.singletonList(state));
    this.call = call;
    this.isAmbiguous = isAmbiguous;
  }

  @Override
  protected Expression with(List<Expression> newArguments) {
    return new GroupResult(call, isAmbiguous, newArguments.get(0));
  }

  @Override
  public @Nullable Object apply(byte @Nullable [] state) {
    AggregateInvoker known = invoker.get();
    AggregateInvoker mine = known != null ? known : invoker.set(new AggregateInvoker(call));
    Object value = mine.result(state == null ? mine.groups.create() : mine.groups.fromBytes(state));
    if (value != null && isAmbiguous) {
      throw new SparkUdfException(
          call.name(),
          "this session cannot tell a NULL result from that of no rows, because it lacks"
              + " sparkudf's optimiser rules. Call registerAll on it.",
          null);
    }
    return value;
  }

  @Override
  public @Nullable Object eval(InternalRow input) {
    return apply((byte[]) arguments.get(0).eval(input));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String self = context.addReferenceObj("group", this, Function.class.getName());
    Operand state = Operand.of(arguments.get(0), context);
    String value = format("%s.apply(%s ? null : (Object) %s)", self, state.isNull, state.value);
    return BufferCode.unboxed(state.code, value, dataType(), context, result);
  }

  @Override
  public DataType dataType() {
    return call.dataType();
  }

  @Override
  public boolean nullable() {
    return call.isNullable();
  }

  @Override
  public String prettyName() {
    return "group_result";
  }

  @Override
  protected List<?> fields() {
    return Arrays.asList(call, isAmbiguous);
  }
}
