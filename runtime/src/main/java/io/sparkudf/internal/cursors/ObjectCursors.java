package io.sparkudf.internal.cursors;

import io.sparkudf.internal.spi.Cursors;
import io.sparkudf.internal.spi.Out;
import io.sparkudf.internal.types.Slot;
import org.jspecify.annotations.Nullable;

/** The cursors of a path that takes each result as one object. */
public abstract class ObjectCursors implements Cursors {
  private final Format format;
  private final Slot result;

  protected ObjectCursors(Format format, Slot result) {
    this.format = format;
    this.result = result;
  }

  @Override
  public final Out newResult() {
    return new SingleWriter(format, result);
  }

  @Override
  public final @Nullable Object valueOf(Out out) {
    return ((SingleWriter) out).result();
  }
}
