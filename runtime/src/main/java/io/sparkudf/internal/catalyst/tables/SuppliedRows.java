package io.sparkudf.internal.catalyst.tables;

import static java.util.Objects.requireNonNull;

import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;

/** The rows of a supplier, up to its first null. */
final class SuppliedRows extends AbstractIterator<InternalRow> {
  private @Nullable Supplier<@Nullable InternalRow> supplier;
  private @Nullable InternalRow next;

  SuppliedRows(Supplier<@Nullable InternalRow> supplier) {
    this.supplier = supplier;
  }

  @Override
  public boolean hasNext() {
    if (next == null && supplier != null) {
      next = supplier.get();
      if (next == null) {
        supplier = null;
      }
    }
    return next != null;
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    InternalRow row = requireNonNull(next);
    next = null;
    return row;
  }
}
