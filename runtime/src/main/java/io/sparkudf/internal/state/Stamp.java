package io.sparkudf.internal.state;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.spi.AggregateBody;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The word that each stored state starts with, which tells whose state it is. Immutable. */
public final class Stamp {
  static final String UNDO = "Undo that, or start from a new checkpoint";

  /**
   * The low byte. It is odd, so that to the portable path, which keeps its state in a row, the
   * other path's is a row of NULL. The next byte is the version of the format.
   */
  private static final int MARK = 0xa5;

  private static final int HASH_SHIFT = 16;

  private final long word;

  /** Seeds the mask, or is 0 if the call has no constants. */
  private final long seed;

  /** {@code settings} is a hash of the final fields that are not stored, or 0. */
  Stamp(Binding binding, long settings) throws Throwable {
    AggregateBody body = (AggregateBody) binding.callee().body();
    Sink text = new Sink();
    text.text(body.signature().name());
    text.text(new DeclaredClasses(body).layout());
    text.text(PrimitiveState.isHeldBy(body) ? "" : Variables.typesIn(binding));
    text.bytes(ConstantDigest.of(binding.callee()));
    ByteBuffer digest = ByteBuffer.wrap(sha256(text.toBytes()));
    this.word = of(2, (digest.getLong() ^ settings) >>> HASH_SHIFT);
    this.seed = body.signature().constants().isEmpty() ? 0 : digest.getLong() | 1;
  }

  static long of(int version, long hash) {
    return (hash << HASH_SHIFT) | ((long) version << Byte.SIZE) | MARK;
  }

  static boolean isOfAKnownFormat(long stored) {
    return (short) stored == of(1, 0) || (short) stored == of(2, 0);
  }

  long word() {
    return word;
  }

  /**
   * Masks the bytes between the stamp and {@code end}, or takes the mask off. The user's code may
   * have copied a constant into the state, and a checkpoint must not show it.
   */
  void mask(byte[] state, int end) {
    long key = 0;
    for (int i = Long.BYTES; seed != 0 && i < end; i++, key >>>= Byte.SIZE) {
      if (i % Long.BYTES == 0) {
        key = maskAt(i);
      }
      state[i] ^= (byte) key;
    }
  }

  /** The mask of a word, or 0. */
  long maskAt(int position) {
    return seed == 0 ? 0 : Digest.mix(seed + Digest.mix(position));
  }

  boolean masks() {
    return seed != 0;
  }

  static byte[] sha256(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256.", e);
    }
  }
}
