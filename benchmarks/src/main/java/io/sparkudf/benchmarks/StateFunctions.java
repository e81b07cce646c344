package io.sparkudf.benchmarks;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sparkudf.SparkAggregate;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregates whose state is private, or is not made of SQL's types. Kryo needs them public. */
public final class StateFunctions {
  private StateFunctions() {}

  /** What {@link KryoAggregator} needs to run the same class as a buffer for Kryo. */
  interface Steps<S> {
    void add(long n);

    void merge(S other);

    long result();
  }

  @SparkAggregate(name = "private_mean")
  static final class PrivateMean {
    private long count;
    private double sum;

    void add(double x) {
      count++;
      sum += x;
    }

    void merge(PrivateMean other) {
      count += other.count;
      sum += other.sum;
    }

    @Nullable Double result() {
      return count == 0 ? null : sum / count;
    }
  }

  @SparkAggregate(name = "private_set_size")
  static final class PrivateSetSize {
    private final Set<Long> seen = new HashSet<>();

    void add(long n) {
      seen.add(n);
    }

    void merge(PrivateSetSize other) {
      seen.addAll(other.seen);
    }

    int result() {
      return seen.size();
    }
  }

  static final class Range {
    private long count;
    private long sum;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    void add(long n) {
      count++;
      sum += n;
      min = Math.min(min, n);
      max = Math.max(max, n);
    }

    Range merge(Range other) {
      count += other.count;
      sum += other.sum;
      min = Math.min(min, other.min);
      max = Math.max(max, other.max);
      return this;
    }

    long score() {
      return count + sum + max - min;
    }
  }

  @SparkAggregate(name = "our_helper")
  public static final class Helper implements Steps<Helper> {
    private final Range range = new Range();

    @Override
    public void add(long n) {
      range.add(n);
    }

    @Override
    public void merge(Helper other) {
      range.merge(other.range);
    }

    @Override
    public long result() {
      return range.score();
    }
  }

  @SparkAggregate(name = "our_helpers")
  public static final class Helpers implements Steps<Helpers> {
    private final Map<Long, Range> ranges = new HashMap<>();

    @Override
    public void add(long n) {
      ranges.computeIfAbsent(n % 10, key -> new Range()).add(n);
    }

    @Override
    public void merge(Helpers other) {
      other.ranges.forEach((key, range) -> ranges.merge(key, range, Range::merge));
    }

    @Override
    public long result() {
      return ranges.values().stream().mapToLong(Range::score).sum();
    }
  }

  @SparkAggregate(name = "our_bits")
  public static final class Bits implements Steps<Bits> {
    private final BitSet seen = new BitSet();

    @Override
    public void add(long n) {
      seen.set((int) n);
    }

    @Override
    public void merge(Bits other) {
      seen.or(other.seen);
    }

    @Override
    public long result() {
      return seen.cardinality();
    }
  }

  @SparkAggregate(name = "our_counts")
  public static final class Counts implements Steps<Counts> {
    private final Multiset<Long> counts = HashMultiset.create();

    @Override
    public void add(long n) {
      counts.add(n % 10);
    }

    @Override
    public void merge(Counts other) {
      counts.addAll(other.counts);
    }

    @Override
    public long result() {
      return counts.count(7L);
    }
  }

  @SparkAggregate(name = "eight_fields")
  static class EightFields {
    long a, b, c, d, e, f, g, h;

    void add(long n) {
      a += n;
      h++;
    }

    void merge(EightFields other) {
      a += other.a;
      h += other.h;
    }

    long result() {
      return a + h;
    }
  }

  @SparkAggregate(name = "sixteen_fields")
  static class SixteenFields extends EightFields {
    long i, j, k, l, m, n, o, p;
  }

  @SparkAggregate(name = "boxed_eight_fields")
  static final class BoxedEightFields extends EightFields {
    @Nullable String unused;
  }

  @SparkAggregate(name = "boxed_sixteen_fields")
  static final class BoxedSixteenFields extends SixteenFields {
    @Nullable String unused;
  }

  @SparkAggregate
  static final class CountAmong {
    private final Set<Long> ids;
    private List<Long> found = List.of();

    CountAmong(Set<Long> ids) {
      this.ids = ids;
    }

    void add(long id) {
      if (ids.contains(id)) {
        found = List.of(id);
      }
    }

    void merge(CountAmong other) {
      other.found.forEach(this::add);
    }

    int result() {
      return found.size();
    }
  }
}
