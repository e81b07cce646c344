package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.exec.TaskLocal;
import java.lang.reflect.Constructor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A call of a table function as it runs. */
public abstract class BoundTableCall extends TableCall {
  private static final long serialVersionUID = 1L;
  private static final Constructor<?> SUBCLASS = GeneratorSubclass.of(BoundTableCall.class);

  private final TaskLocal<TableInvoker> invokers = new TaskLocal<>();

  protected BoundTableCall(Expression call) {
    super(call);
  }

  static TableCall of(Expression call) {
    return Reflection.invoke(SUBCLASS, null, call);
  }

  @Override
  protected final Expression withDelegate(Expression call) {
    return of(call);
  }

  @Override
  public final scala.collection.Iterator<InternalRow> rows(InternalRow input) {
    InternalRow values = evaluate(arguments, arguments.size(), input);
    TableInvoker invoker = invokers.get();
    if (invoker == null) {
      invoker = invokers.set(new TableInvoker((BoundMethodCall) delegate, elementSchema()));
    }
    return invoker.call(values);
  }
}
