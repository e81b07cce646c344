package io.sparkudf.internal.catalyst.expressions;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.values.ArgumentCursor;
import io.sparkudf.internal.catalyst.values.Bits;
import io.sparkudf.internal.catalyst.values.CatalystFormat;
import io.sparkudf.internal.catalyst.values.CatalystValues;
import io.sparkudf.internal.catalyst.values.ResultForm;
import io.sparkudf.internal.catalyst.values.ResultWriter;
import io.sparkudf.internal.cursors.Cursor;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.spi.Cursors;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.spi.Out;
import io.sparkudf.internal.spi.ScalarBody;
import io.sparkudf.internal.spi.Target;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.Texts;
import java.math.BigDecimal;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/**
 * Calls a body whose inputs {@link ArgumentCode#canPassOneByOne}, for one thread. Spark's generated
 * code uses the public members. The interpreter comes this way too, since a second class of cursor
 * in the body would keep both on the heap.
 */
public final class CallSite implements Cursors {
  public final ScalarBody body;

  /** The arguments that an {@link ArgumentCursor} does not get as objects. */
  public final long[] bits;

  public int nullMask;

  /** A result that was given as this object. */
  public long resultBits;

  private final Binding binding;
  private final Slot arguments;
  private final Slot result;
  private final @Nullable SqlKind[] bitKinds;
  private final Target target;
  private final ResultForm form;
  private final CatalystFormat format = CatalystFormat.forOneThread();

  /** The cache, and the row in which it gets the arguments. */
  private final @Nullable ResultCache<InternalRow> cache;

  private final GenericInternalRow row;

  /** How many rows are still to go without a look-up. */
  private int pause;

  /** Which inputs are no literals, and so are part of a key. */
  private final boolean[] varies;

  /** Without the {@code inputs} it has no cache, since its caller has one. */
  CallSite(Binding binding, Target target, ResultForm form, @Nullable List<Expression> inputs) {
    this.binding = binding;
    this.body = (ScalarBody) binding.callee().body();
    this.arguments = binding.arguments();
    this.result = binding.result().child(0);
    this.bits = new long[arguments.childCount()];
    this.bitKinds = arguments.children().stream().map(Bits::kindOf).toArray(SqlKind[]::new);
    this.target = target;
    this.form = form;
    this.row = new GenericInternalRow(bits.length);
    this.varies = new boolean[bits.length];
    for (int i = 0; inputs != null && i < varies.length; i++) {
      varies[i] = !(inputs.get(i) instanceof Literal);
    }
    this.cache =
        inputs == null
            ? null
            : Invoker.cacheOf(binding, inputs, i -> typeInRow(i, inputs), this::callForCache);
  }

  private DataType typeInRow(int index, List<Expression> inputs) {
    SqlKind kind = bitKinds[index];
    return kind != null ? kind.sqlType() : inputs.get(index).dataType();
  }

  /** Whether generated code is to call {@link #lookUp} for this row, in place of the body. */
  public boolean looksUp() {
    return --pause < 0;
  }

  /** Gives what the body would, from the cache if it can. */
  public @Nullable Object lookUp(
      @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable [] rest) {
    for (int i = 0; i < bits.length; i++) {
      row.update(i, inRow(i, i == 0 ? first : i == 1 ? second : rest == null ? null : rest[i - 2]));
    }
    pause = 0;
    Object value = requireNonNull(cache).get(row);
    pause = cache.takePause();
    if (value == null || form != ResultForm.BITS) {
      return value;
    }
    resultBits =
        value instanceof Decimal
            ? ((Decimal) value).toUnscaledLong()
            : Bits.of(value, result.kind());
    return this;
  }

  /** An argument as an object of Catalyst's. */
  private @Nullable Object inRow(int index, @Nullable Object argument) {
    if ((nullMask >>> index & 1) != 0) {
      return null;
    }
    SqlKind kind = bitKinds[index];
    if (kind != null) {
      return Bits.box(bits[index], kind, kind.sqlType());
    }
    Slot slot = arguments.child(index);
    return varies[index] && (argument instanceof String || argument instanceof BigDecimal)
        ? CatalystValues.fromStandard(argument, slot.kind(), slot.sqlType())
        : argument;
  }

  /** The cache holds Catalyst's objects, which another call of ours takes too. */
  private @Nullable Object callForCache(InternalRow inputs) {
    Object value = call(inputs);
    return value instanceof String || value instanceof BigDecimal
        ? CatalystValues.fromStandard(value, result.kind(), result.sqlType())
        : value;
  }

  /** Does what generated code would with a row of the inputs, and gives Catalyst's object. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Object call(InternalRow inputs) {
    nullMask = 0;
    Object first = store(inputs, 0);
    Object second = store(inputs, 1);
    @Nullable Object[] rest = bits.length > 2 ? new Object[bits.length - 2] : null;
    for (int i = 0; rest != null && i < rest.length; i++) {
      rest[i] = store(inputs, i + 2);
    }
    try {
      Object value = body.invoke(this, first, second, rest);
      return value == this ? Bits.box(resultBits, result.kind(), result.sqlType()) : text(value);
    } catch (Throwable thrown) {
      return failed(thrown, first, second, rest);
    }
  }

  /** Stores an input in the mask or in the bits, or else gives it as an object. */
  private @Nullable Object store(InternalRow inputs, int index) {
    if (index >= bits.length) {
      return null;
    }
    Object input = inputs.get(index, arguments.child(index).sqlType());
    SqlKind kind = bitKinds[index];
    if (input == null) {
      nullMask |= 1 << index;
    } else if (kind != null) {
      bits[index] = Bits.of(input, kind);
      return null;
    }
    return input;
  }

  @Override
  public Target target() {
    return target;
  }

  @Override
  public In arguments(
      @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable [] rest) {
    return new ArgumentCursor(arguments, nullMask, bits, first, second, rest);
  }

  @Override
  public Out newResult() {
    return new ResultWriter(format, result, form);
  }

  @Override
  public @Nullable Object valueOf(Out out) {
    ResultWriter written = (ResultWriter) out;
    if (!written.isInBits()) {
      return written.object();
    }
    resultBits = written.bits();
    return this;
  }

  /** Finishes a result whose type is STRING, and passes any other through. */
  public @Nullable Object text(@Nullable Object value) {
    if (!(value instanceof String)) {
      return value;
    }
    return form == ResultForm.STANDARD
        ? Texts.requireWhole((String) value, result)
        : format.text((String) value, result);
  }

  /** Throws what the user should see, or gives the NULL of a {@code try_} function. */
  public @Nullable Object failed(
      Throwable thrown,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object @Nullable [] rest) {
    if (Failures.givesNull(binding.callee(), thrown)) {
      return null;
    }
    throw Failures.explain(binding, thrown, (Cursor) arguments(first, second, rest));
  }
}
