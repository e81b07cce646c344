package io.sparkudf.internal.direct;

import io.sparkudf.internal.call.Call;
import io.sparkudf.internal.call.Invocation;
import io.sparkudf.internal.call.TaskLocal;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A call of one method, as it runs. It has a child for each parameter or, if <em>packed</em>, one
 * struct or array of them all. What depends on the children's types is derived from the children
 * that it has now, since the optimiser may narrow them.
 */
public final class MethodCall extends JavaExpression implements UserDefinedExpression {
  private static final long serialVersionUID = 1L;

  /** Past this, the code of a flat call would outgrow what the JIT compiles as one method. */
  private static final int MAX_FLAT = 64;

  final Call call;
  final boolean packed;
  final Settings settings;
  private final TaskLocal<Invocation> interpreter = new TaskLocal<>();
  private transient @Nullable Boolean nullable;

  private MethodCall(Call call, Settings settings, List<Expression> inputs, boolean packed) {
    super(inputs);
    this.call = call;
    this.settings = settings;
    this.packed = packed;
  }

  static MethodCall of(Call call, Settings settings, List<Expression> inputs, boolean packed) {
    // A cache looks all the arguments up as one.
    boolean mustPack = !packed && (inputs.size() > MAX_FLAT || call.signature().cacheSize() > 0);
    return mustPack
        ? new MethodCall(call, settings, Collections.singletonList(Pack.of(inputs)), true)
        : new MethodCall(call, settings, inputs, packed);
  }

  @Override
  Expression with(List<Expression> newArguments) {
    return new MethodCall(call, settings, newArguments, packed);
  }

  /**
   * For generated code. Bit <i>i</i> of {@code plainArguments} says that a nested call hands on
   * argument <i>i</i> as a plain value.
   */
  public Invocation newInvocation(long plainArguments) {
    DataType given = packed ? arguments.get(0).dataType() : Pack.of(arguments).dataType();
    Source source =
        packed
            ? new CatalystSource(given)
            : new CatalystSource((StructType) given, i -> (plainArguments >>> i & 1) != 0);
    return new Invocation(
        call, settings, source, CatalystSink.of(dataType()), () -> new UnsafeKeys(given));
  }

  @Override
  public @Nullable Object eval(InternalRow input) {
    Invocation invocation = interpreter.get();
    if (invocation == null) {
      invocation = interpreter.set(newInvocation(0));
    }
    return packed
        ? invocation.applyPacked(arguments.get(0).eval(input))
        : invocation.apply(Pack.evalAll(arguments, input));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return new CallCode(this, context).generate(result);
  }

  @Override
  public DataType dataType() {
    return call.signature().result().sqlType();
  }

  @Override
  public boolean nullable() {
    if (nullable == null) {
      nullable =
          call.signature().result().primitive() == null || call.isNullOnFailure() || mayBeSkipped();
    }
    return nullable;
  }

  private boolean mayBeSkipped() {
    List<Expression> inputs = arguments;
    if (packed) {
      if (!(arguments.get(0) instanceof Pack)) {
        return true;
      }
      inputs = ((Pack) arguments.get(0)).arguments;
    }
    List<Member> columns = call.signature().columns();
    for (int i = 0; i < inputs.size(); i++) {
      Expression input = inputs.get(i);
      if (columns.get(i).mayRefuseNull(input.dataType(), input.nullable(), settings)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean deterministic() {
    return call.signature().isDeterministic() && super.deterministic();
  }

  /** From Spark 4.2 this keeps a filter from being pushed through the call, and so repeating it. */
  public boolean expensive() {
    return true;
  }

  @Override
  public String name() {
    return call.name();
  }

  @Override
  public String prettyName() {
    return call.name();
  }

  @Override
  List<String> shownArguments(Function<Expression, String> show) {
    List<String> shown = new ArrayList<>(call.constants().labels());
    shown.addAll(super.shownArguments(show));
    return shown;
  }

  @Override
  boolean isSameNode(JavaExpression other) {
    MethodCall that = (MethodCall) other;
    return call.equals(that.call) && packed == that.packed && settings.convertsLike(that.settings);
  }

  @Override
  int nodeHash() {
    return call.hashCode();
  }
}
