package io.sparkudf.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class PayoffTest {
  private static final int CALLS = 4_000_000;

  /** The time of the calls with the cache, as a share of their time without it. */
  private static double share(long callNanos, IntPredicate isHit) {
    Payoff payoff = new Payoff();
    long nanos = 0;
    int entries = 0;
    for (int call = 0, pause = 0; call < CALLS; call++) {
      if (pause > 0) {
        pause--;
        nanos += callNanos;
      } else if (payoff.takesSample()) {
        pause = payoff.pauseAfter(callNanos, entries);
        nanos += callNanos;
      } else {
        payoff.lookedUp(0, isHit.test(call));
        nanos += (entries > 1 << 14 ? 250 : 100) + (isHit.test(call) ? 0 : callNanos);
        entries += isHit.test(call) ? 0 : 1;
      }
    }
    return (double) nanos / (callNanos * CALLS);
  }

  @Test
  void itNeverCostsMuchAndGainsMostOfWhatItCan() {
    Random random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      long callNanos = 10L << random.nextInt(12);
      int hitsInTen = random.nextInt(11);
      double always = (hitsInTen == 10 ? 100.0 : 250.0) / callNanos + 1 - hitsInTen / 10.0;

      assertThat(share(callNanos, call -> call % 10 < hitsInTen))
          .as("%d ns, %d hits in ten", callNanos, hitsInTen)
          .isLessThan(Math.min(1, always) + 0.025);
    }
  }

  @Test
  void itLooksAgainAfterAPause() {
    assertThat(share(1000, call -> call > 50_000)).isLessThan(0.2);
  }
}
