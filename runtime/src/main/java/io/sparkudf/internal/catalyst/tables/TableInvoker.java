package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.catalyst.expressions.Invoker;
import io.sparkudf.internal.catalyst.values.ArgumentCursor;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.cursors.Cursor;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.spi.Out;
import io.sparkudf.internal.spi.TableBody;
import io.sparkudf.internal.spi.Target;
import io.sparkudf.internal.types.Slot;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Runs a table function for one task, one call at a time: it {@linkplain #accept accepts} a call's
 * inputs, and then {@linkplain #get supplies} its rows. Those are the JDK's interfaces, so that
 * generated code can use them where it cannot name our classes. The other public members are for
 * {@link InvokerCode}'s copies of those two methods.
 */
public final class TableInvoker
    implements Consumer<InternalRow>, Supplier<@Nullable InternalRow>, Target {
  public final TableBody body;

  /** The arguments that an {@link ArgumentCursor} does not get as objects. */
  public final long[] bits;

  /** What is left of the current call. */
  public Iterator<?> elements = Collections.emptyIterator();

  private final Binding binding;
  private final Invoker scalar;
  private final List<Expression> inputs;
  private final ColumnWriter columns;
  private final DataType elementType;
  private final OpenSource source;
  private final boolean collects;
  private final boolean outer;

  private @Nullable Cursor arguments;
  private boolean owesOuterRow;

  /** The rows may use the set-up's instance, which must not be closed during a step. */
  private boolean holdsInstance;

  TableInvoker(BoundMethodCall call, StructType schema, boolean outer) {
    this.binding = call.binding();
    this.scalar = call.newInvoker();
    this.body = (TableBody) binding.callee().body();
    this.inputs = call.inputs();
    this.bits = new long[binding.arguments().childCount()];
    Slot array = binding.result().child(0);
    this.columns = new ColumnWriter(array, schema);
    this.elementType = array.child(0).sqlType();
    this.source = new OpenSource(binding);
    this.collects = collects(binding);
    this.outer = outer;
  }

  /** A {@code try_} form gives all the rows of a call or none, and a cache stores them all. */
  static boolean collects(Binding binding) {
    return binding.callee().isNullOnFailure() || binding.callee().signature().cacheSize() > 0;
  }

  /** Starts a call. The one before it must have given all its rows. */
  @Override
  public void accept(InternalRow values) {
    if (collects) {
      ArrayData all = (ArrayData) scalar.apply(values);
      startRows(all == null ? null : Arrays.asList(all.toObjectArray(elementType)).iterator());
      return;
    }
    arguments = null;
    try {
      InternalRow unpacked =
          binding.isPacked() ? Invoker.unpack(binding, values, inputs.get(0).dataType()) : values;
      Object result = null;
      if (unpacked != null) {
        arguments = new RowCursor(binding.arguments(), unpacked);
        result = body.open(this, arguments);
      }
      if (result instanceof AutoCloseable) {
        hold((AutoCloseable) result);
      }
      startRows(result == null ? null : TableBody.rowsOf(result));
    } catch (Throwable thrown) {
      throw failedToOpen(thrown);
    }
  }

  public In arguments(
      int nullMask,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object @Nullable [] rest) {
    Cursor cursor = new ArgumentCursor(binding.arguments(), nullMask, bits, first, second, rest);
    arguments = cursor;
    return cursor;
  }

  @Override
  public Object acquire() {
    Object instance = scalar.target().acquire();
    holdsInstance = scalar.target().areCloseable();
    return instance;
  }

  @Override
  public void release() {
    scalar.target().release();
  }

  public void hold(AutoCloseable result) {
    source.hold(result);
  }

  public void startRows(@Nullable Iterator<?> rows) {
    elements = rows != null ? rows : Collections.emptyIterator();
    owesOuterRow = outer;
  }

  public RuntimeException failedToOpen(Throwable thrown) {
    return Failures.explain(binding, thrown, arguments);
  }

  /** The call's next row, which is valid until another is asked for; null after the last. */
  @Override
  public @Nullable InternalRow get() {
    startStep();
    boolean found;
    try {
      found = elements.hasNext();
      if (found && collects) {
        columns.startRow().add(elements.next());
      } else if (found) {
        body.writeRow(elements.next(), startRow());
      }
    } catch (Throwable thrown) {
      throw failed(thrown);
    }
    return found ? endRow() : endCall();
  }

  /** A step ends with {@link #endRow}, {@link #endCall} or {@link #failed}. */
  public void startStep() {
    source.startStep();
    if (holdsInstance) {
      scalar.target().acquire();
    }
  }

  public Out startRow() {
    return columns.startRow();
  }

  public InternalRow endRow() {
    endStep();
    owesOuterRow = false;
    return columns.row();
  }

  /** Gives the row of NULLs that OUTER keeps of a call without rows, or else null. */
  public @Nullable InternalRow endCall() {
    endStep();
    elements = Collections.emptyIterator();
    source.close();
    InternalRow last = owesOuterRow ? columns.rowOfNulls() : null;
    owesOuterRow = false;
    return last;
  }

  /** The failure ends the task, which closes the source. */
  public RuntimeException failed(Throwable thrown) {
    endStep();
    return Failures.explain(binding, "reading its rows", thrown, arguments);
  }

  private void endStep() {
    source.endStep();
    if (holdsInstance) {
      release();
    }
  }
}
