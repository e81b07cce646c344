package io.sparkudf.internal.state;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Gathers little-endian bytes. */
public final class Sink {
  /** Spark's rows end at 2 GiB, and a state has to share one. */
  private static final int MAX_BYTES = 1 << 30;

  private byte[] bytes = new byte[64];
  private int size;

  private void reserve(int count) {
    if (count > bytes.length - size) {
      if (count > MAX_BYTES - size) {
        throw new Unstorable("takes more than 1 GiB. Keep less for each group");
      }
      bytes =
          Arrays.copyOf(
              bytes, Math.max((int) Math.min(MAX_BYTES, 2L * bytes.length), size + count));
    }
  }

  int size() {
    return size;
  }

  /** Replaces a byte that has been written. */
  void set(int position, int value) {
    bytes[position] = (byte) value;
  }

  void append(Sink other, int from, int to) {
    reserve(to - from);
    System.arraycopy(other.bytes, from, bytes, size, to - from);
    size += to - from;
  }

  byte[] copy(int from, int to) {
    return Arrays.copyOfRange(bytes, from, to);
  }

  /** FNV-1a, with its bits mixed. */
  long hash() {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < size; i++) {
      hash = (hash ^ (bytes[i] & 0xff)) * 0x100000001b3L;
    }
    return Digest.mix(hash);
  }

  boolean has(int from, int to, byte[] expected) {
    return to - from == expected.length
        && ByteBuffer.wrap(bytes, from, to - from).equals(ByteBuffer.wrap(expected));
  }

  /** The lowest bytes of a value. */
  public void fixed(long value, int width) {
    reserve(width);
    for (int i = 0; i < width; i++) {
      bytes[size++] = (byte) (value >>> (8 * i));
    }
  }

  /** A varint: seven bits in each byte, the lowest first. */
  public void unsigned(long value) {
    reserve(10);
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
  }

  /** A varint in ZigZag encoding. */
  public void signed(long value) {
    unsigned((value << 1) ^ (value >> 63));
  }

  public void bytes(byte[] value) {
    unsigned(value.length);
    reserve(value.length);
    System.arraycopy(value, 0, bytes, size, value.length);
    size += value.length;
  }

  /** UTF-16 units, since UTF-8 would lose half of a surrogate pair. */
  public void text(CharSequence value) {
    unsigned(value.length());
    for (int i = 0; i < value.length(); i++) {
      unsigned(value.charAt(i));
    }
  }

  /** The bytes, with zeros up to a multiple of eight, as in one of Spark's rows. */
  public byte[] toBytes() {
    return Arrays.copyOf(bytes, (size + 7) & -8);
  }
}
