package io.sparkudf.internal.catalyst.aggregates;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.values.ArgumentCursor;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.spi.PrimitiveAggregateBody;
import io.sparkudf.internal.state.PrimitiveState;
import io.sparkudf.internal.types.Slot;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operation on state that lies in {@link #columns}, for one thread. Where it can, Spark's
 * generated code adds a row itself, with the public members here. Otherwise it knows only the JDK's
 * interfaces.
 */
public final class BufferEvaluator
    implements Function<@Nullable InternalRow, @Nullable Object>, Supplier<long[]> {
  public final PrimitiveAggregateBody body;
  public final Slot arguments;

  /** A buffer for the primitive arguments. */
  public final long[] bits;

  /** The mask of each field's column. */
  public final long[] masks;

  /**
   * A group's fields and, for a merge, another's. Then comes the stamp of a new or the other one.
   */
  final long[] columns;

  /** A bit for each field that no interpreted expression has taken since the operation ran. */
  int untaken;

  private final BufferOperation operation;
  private final AggregateInvoker invoker;
  private final @Nullable Object reused;
  private final @Nullable Object reusedOther;

  BufferEvaluator(BufferOperation operation) {
    Binding binding = operation.call.binding();
    this.operation = operation;
    this.invoker = new AggregateInvoker(operation.call);
    this.body = (PrimitiveAggregateBody) binding.callee().body();
    this.arguments = binding.arguments();
    this.bits = new long[operation.call.children.size()];
    this.columns = new long[Math.max(operation.loaded, operation.fieldCount + 1)];
    invoker.groups.requirePrimitiveState();
    this.masks =
        IntStream.range(0, operation.fieldCount).mapToLong(invoker.groups::maskOfColumn).toArray();
    this.reused = PrimitiveState.isReusable(body) ? invoker.groups.create() : null;
    this.reusedOther = PrimitiveState.isReusable(body) ? invoker.groups.create() : null;
  }

  /** An instance to load the columns into. */
  public Object group() {
    return reused != null ? reused : invoker.groups.create();
  }

  @Override
  public long[] get() {
    return columns;
  }

  /**
   * Runs the operation. Only an addition takes a row of inputs, and only a result gives a value.
   */
  @Override
  public @Nullable Object apply(@Nullable InternalRow inputs) {
    if (operation.kind == BufferOperation.Kind.CREATE) {
      // Nothing is ever loaded into the instance of this operation.
      store(group());
      columns[operation.fieldCount] = invoker.groups.stampWord();
      return null;
    }
    Object group = group();
    load(group, 0, true);
    if (operation.kind == BufferOperation.Kind.RESULT) {
      return invoker.result(group);
    }
    if (operation.kind == BufferOperation.Kind.ADD) {
      invoker.add(group, requireNonNull(inputs));
    } else {
      long stamp = columns[columns.length - 1];
      invoker.groups.requireStamp(stamp);
      Object other = reusedOther != null ? reusedOther : invoker.groups.create();
      // Format 1 had no masks.
      load(other, operation.fieldCount, stamp == invoker.groups.stampWord());
      invoker.groups.merge(group, other);
    }
    store(group);
    return null;
  }

  private void load(Object group, int offset, boolean isMasked) {
    for (int i = 0; i < operation.fieldCount; i++) {
      body.set(group, i, columns[offset + i] ^ (isMasked ? masks[i] : 0));
    }
  }

  private void store(Object group) {
    for (int i = 0; i < operation.fieldCount; i++) {
      columns[i] = body.get(group, i) ^ masks[i];
    }
  }

  /** What the user should see of a failure in generated code. */
  public RuntimeException failure(Throwable thrown, ArgumentCursor given) {
    return Failures.explain(operation.call.binding(), "add", thrown, given);
  }
}
