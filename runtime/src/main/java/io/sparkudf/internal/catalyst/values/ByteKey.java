package io.sparkudf.internal.catalyst.values;

import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import org.jspecify.annotations.Nullable;

/** Bytes as the key of a hash table. A probe points at them in place, and a copy owns them. */
final class ByteKey {
  private @Nullable Object base;
  private long offset;
  private int length;
  private int hash;

  ByteKey pointTo(@Nullable Object newBase, long newOffset, int newLength) {
    base = newBase;
    offset = newOffset;
    length = newLength;
    hash = (int) XXH64.hashUnsafeBytes(base, offset, length, 0);
    return this;
  }

  ByteKey copy() {
    byte[] bytes = new byte[length];
    if (base instanceof byte[]) {
      // This is much quicker than a raw memory copy, for a short key.
      System.arraycopy(base, (int) offset - Platform.BYTE_ARRAY_OFFSET, bytes, 0, length);
    } else {
      Platform.copyMemory(base, offset, bytes, Platform.BYTE_ARRAY_OFFSET, length);
    }
    ByteKey copy = new ByteKey();
    copy.base = bytes;
    copy.offset = Platform.BYTE_ARRAY_OFFSET;
    copy.length = length;
    copy.hash = hash;
    return copy;
  }

  int length() {
    return length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof ByteKey)) {
      return false;
    }
    ByteKey that = (ByteKey) other;
    return length == that.length
        && ByteArrayMethods.arrayEquals(base, offset, that.base, that.offset, length);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
