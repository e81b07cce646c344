package io.sparkudf.internal.catalyst.expressions;

import io.sparkudf.internal.bind.Constants;
import io.sparkudf.internal.bind.Misfit;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.types.ConversionException;
import io.sparkudf.internal.types.Display;
import io.sparkudf.internal.types.Slot;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * Constants written in SQL. They travel as the bytes of a row, so their Java types need not be
 * serialisable, and equal maps are equal.
 */
final class SqlConstants implements Constants {
  private static final long serialVersionUID = 1L;

  private final Slot slots;
  private final byte[] bytes;
  private final String[] labels;

  /** Converts the values once here, so that a bad one fails at analysis. */
  SqlConstants(Body body, Slot slots, List<Expression> literals, boolean hidden) {
    this.slots = slots;
    this.bytes = ConstantExpressions.bytesOf(literals);
    this.labels =
        hidden ? new String[0] : literals.stream().map(Display::value).toArray(String[]::new);
    try {
      open(body);
    } catch (ConversionException e) {
      throw new Misfit(e.describe(slots.settings()));
    } catch (Misfit | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new Misfit("building a constant threw " + (hidden ? e.getClass().getName() : e) + ".");
    }
  }

  @Override
  public @Nullable Object[] open(Body body) throws Throwable {
    UnsafeRow row = new UnsafeRow(slots.childCount());
    row.pointTo(bytes, bytes.length);
    @Nullable Object[] values = body.readConstants(new RowCursor(slots, row));
    if (values == null) {
      throw new Misfit(Constants.refusedNull(body.signature().constants().stream()));
    }
    return values;
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public List<String> labels() {
    return Arrays.asList(labels);
  }

  @Override
  public boolean areHidden() {
    return labels.length == 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof SqlConstants)) {
      return false;
    }
    SqlConstants that = (SqlConstants) other;
    return Arrays.equals(bytes, that.bytes)
        && slots.readsLike(that.slots)
        && slots.settings().convertsLike(that.slots.settings());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
