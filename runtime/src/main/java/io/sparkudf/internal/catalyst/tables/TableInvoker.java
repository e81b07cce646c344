package io.sparkudf.internal.catalyst.tables;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.catalyst.expressions.Invoker;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.cursors.Cursor;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.spi.TableBody;
import io.sparkudf.internal.types.Slot;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;

/** Runs one call of a table function on row after row, for one task. */
final class TableInvoker {
  private final Binding binding;
  private final Invoker scalar;
  private final TableBody body;
  private final List<Expression> inputs;
  private final ColumnWriter columns;
  private final DataType rowType;
  private final TaskContext task = TaskContext.get();
  private final OpenSources open = new OpenSources(task, this::failedToClose);

  /** A {@code try_} form gives all the rows of a call or none, and a cache stores them all. */
  private final boolean collects;

  TableInvoker(BoundMethodCall call, StructType schema) {
    this.binding = call.binding();
    this.scalar = call.newInvoker();
    this.body = (TableBody) binding.callee().body();
    this.inputs = call.inputs();
    Slot array = binding.result().child(0);
    this.columns = new ColumnWriter(array, schema);
    this.rowType = array.child(0).sqlType();
    this.collects = binding.callee().isNullOnFailure() || body.signature().cacheSize() > 0;
  }

  scala.collection.Iterator<InternalRow> call(InternalRow values) {
    if (collects) {
      return new CollectedRows((ArrayData) scalar.apply(values));
    }
    LazyRows rows = new LazyRows();
    rows.start(values);
    return rows;
  }

  private RuntimeException failedToClose(Throwable thrown) {
    return Failures.explain(binding, "closing its rows", thrown, null);
  }

  private final class LazyRows extends AbstractIterator<InternalRow> {
    private @Nullable Cursor arguments;
    private Iterator<?> rows = Collections.emptyIterator();
    private @Nullable AutoCloseable source;

    /** The rows may use the set-up's instance, which must not be closed during a step. */
    private boolean holdsInstance;

    void start(InternalRow values) {
      try {
        InternalRow unpacked =
            binding.isPacked() ? Invoker.unpack(binding, values, inputs.get(0).dataType()) : values;
        if (unpacked == null) {
          return;
        }
        arguments = new RowCursor(binding.arguments(), unpacked);
        Object result = body.open(scalar.target(), arguments);
        holdsInstance = scalar.target().areCloseable();
        if (result instanceof AutoCloseable) {
          source = (AutoCloseable) result;
          open.add(source);
        }
        if (result != null) {
          rows = TableBody.rowsOf(result);
        }
      } catch (Throwable e) {
        throw failed("the call", e);
      }
    }

    @Override
    public boolean hasNext() {
      // Spark looks for a cancellation only as it reads its input, which here may be never again.
      if (task.isInterrupted() || open.areClosed()) {
        throw new TaskKilledException();
      }
      startStep();
      try {
        if (rows.hasNext()) {
          return true;
        }
      } catch (Throwable e) {
        throw failed("reading its rows", e);
      } finally {
        endStep();
      }
      rows = Collections.emptyIterator();
      AutoCloseable exhausted = source;
      if (exhausted != null) {
        source = null;
        open.close(exhausted);
      }
      return false;
    }

    @Override
    public InternalRow next() {
      startStep();
      try {
        return columns.write(body, rows.next());
      } catch (Throwable e) {
        throw failed("reading its rows", e);
      } finally {
        endStep();
      }
    }

    private void startStep() {
      if (holdsInstance) {
        scalar.target().acquire();
      }
    }

    private void endStep() {
      if (holdsInstance) {
        scalar.target().release();
      }
    }

    /** The failure ends the task, which closes the source. */
    private RuntimeException failed(String step, Throwable thrown) {
      return Failures.explain(binding, step, thrown, arguments);
    }
  }

  private final class CollectedRows extends AbstractIterator<InternalRow> {
    private final @Nullable ArrayData rows;
    private int index;

    CollectedRows(@Nullable ArrayData rows) {
      this.rows = rows;
    }

    @Override
    public boolean hasNext() {
      return rows != null && index < rows.numElements();
    }

    @Override
    public InternalRow next() {
      return columns.write(requireNonNull(rows).get(index++, rowType));
    }
  }
}
