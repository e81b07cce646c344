package io.sparkudf.internal.exec;

/**
 * Decides for how long a pure function's cache is to be left aside. It times a sample of the calls,
 * and compares the time that the hits have saved with what the look-ups have cost.
 */
final class Payoff {
  /** One call in so many is made and timed, whether or not its result is known. */
  private static final int SAMPLE = 128;

  private static final int SAMPLES_IN_A_REVIEW = 16;
  private static final int LOOK_UP_NANOS = 100;
  private static final int KEY_BYTES_IN_A_NANO = 4;

  /** With more entries, the table has left the processor's cache. */
  private static final int NEAR_ENTRIES = 1 << 14;

  private static final int FAR_LOOK_UP_NANOS = 250;

  /** A pause lasts so many times as long as the time that was lost before it. */
  private static final int PATIENCE = 200;

  private static final int GROWTH = 4;

  private int calls;
  private int hits;
  private long keyBytes;
  private long sampledNanos;
  private long latestPause;

  /** Counts a call, and says whether it is one to time. */
  boolean takesSample() {
    return ++calls % SAMPLE == 0;
  }

  void lookedUp(long bytes, boolean hit) {
    keyBytes += bytes;
    hits += hit ? 1 : 0;
  }

  /** Takes a sample's time. Gives the number of calls to make without a look-up from now on. */
  int pauseAfter(long nanos, int entries) {
    sampledNanos += nanos;
    if (calls < SAMPLE * SAMPLES_IN_A_REVIEW) {
      return 0;
    }
    long callNanos = Math.max(1, sampledNanos / SAMPLES_IN_A_REVIEW);
    // The share of hits tells how many values there are. If the table can hold them all, the
    // misses that fill it are no loss.
    boolean willHoldAll = (long) hits * 2 * NEAR_ENTRIES >= (long) calls * entries;
    long lost =
        (long) calls * (entries > NEAR_ENTRIES ? FAR_LOOK_UP_NANOS : LOOK_UP_NANOS)
            + keyBytes / KEY_BYTES_IN_A_NANO
            - (willHoldAll && hits > 0 ? calls : hits) * callNanos;
    latestPause =
        lost <= 0
            ? 0
            : Math.min(
                Integer.MAX_VALUE, Math.max(GROWTH * latestPause, PATIENCE * lost / callNanos));
    calls = 0;
    hits = 0;
    keyBytes = 0;
    sampledNanos = 0;
    return (int) latestPause;
  }
}
