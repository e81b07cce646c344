package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.exec.TaskLocal;
import java.lang.reflect.Constructor;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A call of a table function as it runs. */
public abstract class BoundTableCall extends TableCall {
  private static final long serialVersionUID = 1L;
  private static final Constructor<?> SUBCLASS = complete(BoundTableCall.class);

  /** A task may read several calls at once, as when it zips a data set with itself. */
  private final TaskLocal<Deque<TableInvoker>> idleInvokers = new TaskLocal<>();

  public BoundTableCall(Expression call) {
    super(call);
  }

  static TableCall of(Expression call) {
    return Reflection.invoke(SUBCLASS, null, call);
  }

  @Override
  protected final Expression withDelegate(Expression call) {
    return of(call);
  }

  final BoundMethodCall scalar() {
    return (BoundMethodCall) delegate;
  }

  final TableInvoker newInvoker(boolean outer) {
    return new TableInvoker(scalar(), elementSchema(), outer);
  }

  /** Interprets the call's inputs. */
  final InternalRow inputsFrom(InternalRow row) {
    return evaluate(arguments, arguments.size(), row);
  }

  /** Only Spark's own operator calls this. */
  @Override
  public final scala.collection.Iterator<InternalRow> rows(InternalRow input) {
    Deque<TableInvoker> known = idleInvokers.get();
    Deque<TableInvoker> idle = known != null ? known : idleInvokers.set(new ArrayDeque<>());
    TableInvoker invoker = idle.isEmpty() ? newInvoker(false) : idle.pop();
    invoker.accept(inputsFrom(input));
    return new SuppliedRows(
        () -> {
          InternalRow row = invoker.get();
          if (row == null) {
            idle.push(invoker);
          }
          return row;
        });
  }
}
