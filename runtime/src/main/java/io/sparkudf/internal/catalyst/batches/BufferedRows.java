package io.sparkudf.internal.catalyst.batches;

import org.jspecify.annotations.Nullable;

/** A source of rows inside the operator. */
interface BufferedRows {
  /** The next row, or null after the last. */
  @Nullable BufferedRow next();
}
