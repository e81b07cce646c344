package io.sparkudf.benchmarks;

import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;
import org.apache.datasketches.hll.HllSketch;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.functions;
import scala.Tuple2;

/** Aggregators that change their buffers in place. A buffer is a bean where it can be. */
public final class Aggregators {
  private Aggregators() {}

  static void register(SparkSession spark) {
    spark.udf().register("hand_mean", functions.udaf(new Mean(), Encoders.DOUBLE()));
    spark.udf().register("hand_variance", functions.udaf(new Variance(), Encoders.DOUBLE()));
    spark
        .udf()
        .register(
            "hand_weighted_sum",
            functions.udaf(
                new WeightedSum(), Encoders.tuple(Encoders.DOUBLE(), Encoders.DOUBLE())));
    spark.udf().register("hand_set_size", functions.udaf(new SetSize(), Encoders.LONG()));
    spark.udf().register("hand_top_sum", functions.udaf(new TopSum(), Encoders.LONG()));
    spark.udf().register("hand_sketch", functions.udaf(new Sketch(), Encoders.LONG()));
    KryoAggregator.registerAll(spark);
  }

  /** The buffer of a mean or a weighted sum. */
  public static final class Sum {
    long count;
    double total;

    public long getCount() {
      return count;
    }

    public void setCount(long count) {
      this.count = count;
    }

    public double getTotal() {
      return total;
    }

    public void setTotal(double total) {
      this.total = total;
    }
  }

  /** The buffer of a variance. */
  public static final class Moments extends AggregateFunctions.Variance {
    public double getCount() {
      return count;
    }

    public void setCount(double count) {
      this.count = count;
    }

    public double getMean() {
      return mean;
    }

    public void setMean(double mean) {
      this.mean = mean;
    }

    public double getSquares() {
      return squares;
    }

    public void setSquares(double squares) {
      this.squares = squares;
    }
  }

  /** The buffer of a sketch. */
  public static final class SketchBuffer {
    HllSketch sketch = new HllSketch(AggregateFunctions.SKETCH_BITS);

    public byte[] getBytes() {
      return sketch.toCompactByteArray();
    }

    public void setBytes(byte[] bytes) {
      sketch = HllSketch.heapify(bytes);
    }
  }

  private abstract static class OfSum<T> extends Aggregator<T, Sum, Double> {
    private static final long serialVersionUID = 1;

    @Override
    public Sum zero() {
      return new Sum();
    }

    @Override
    public Sum merge(Sum sum, Sum other) {
      sum.count += other.count;
      sum.total += other.total;
      return sum;
    }

    @Override
    public Encoder<Sum> bufferEncoder() {
      return Encoders.bean(Sum.class);
    }

    @Override
    public Encoder<Double> outputEncoder() {
      return Encoders.DOUBLE();
    }
  }

  private static final class Mean extends OfSum<Double> {
    private static final long serialVersionUID = 1;

    @Override
    public Sum reduce(Sum sum, Double x) {
      if (x != null) {
        sum.count++;
        sum.total += x;
      }
      return sum;
    }

    @Override
    public Double finish(Sum sum) {
      return sum.total / sum.count;
    }
  }

  private static final class WeightedSum extends OfSum<Tuple2<Double, Double>> {
    private static final long serialVersionUID = 1;

    @Override
    public Sum reduce(Sum sum, Tuple2<Double, Double> row) {
      if (row._1() != null && row._2() != null) {
        sum.total += row._1() * row._2();
      }
      return sum;
    }

    @Override
    public Double finish(Sum sum) {
      return sum.total;
    }
  }

  private static final class Variance extends Aggregator<Double, Moments, Double> {
    private static final long serialVersionUID = 1;

    @Override
    public Moments zero() {
      return new Moments();
    }

    @Override
    public Moments reduce(Moments moments, Double x) {
      if (x != null) {
        moments.add(x);
      }
      return moments;
    }

    @Override
    public Moments merge(Moments moments, Moments other) {
      moments.merge(other);
      return moments;
    }

    @Override
    public Double finish(Moments moments) {
      return moments.squares / moments.count;
    }

    @Override
    public Encoder<Moments> bufferEncoder() {
      return Encoders.bean(Moments.class);
    }

    @Override
    public Encoder<Double> outputEncoder() {
      return Encoders.DOUBLE();
    }
  }

  private static final class SetSize extends Aggregator<Long, Set<Long>, Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public Set<Long> zero() {
      return new HashSet<>();
    }

    @Override
    public Set<Long> reduce(Set<Long> seen, Long n) {
      if (n != null) {
        seen.add(n);
      }
      return seen;
    }

    @Override
    public Set<Long> merge(Set<Long> seen, Set<Long> other) {
      seen.addAll(other);
      return seen;
    }

    @Override
    public Integer finish(Set<Long> seen) {
      return seen.size();
    }

    @Override
    public Encoder<Set<Long>> bufferEncoder() {
      return kryo(Set.class);
    }

    @Override
    public Encoder<Integer> outputEncoder() {
      return Encoders.INT();
    }
  }

  private static final class TopSum extends Aggregator<Long, PriorityQueue<Long>, Long> {
    private static final long serialVersionUID = 1;

    @Override
    public PriorityQueue<Long> zero() {
      return new PriorityQueue<>();
    }

    @Override
    public PriorityQueue<Long> reduce(PriorityQueue<Long> largest, Long n) {
      if (n != null) {
        AggregateFunctions.offer(largest, n);
      }
      return largest;
    }

    @Override
    public PriorityQueue<Long> merge(PriorityQueue<Long> largest, PriorityQueue<Long> other) {
      other.forEach(n -> AggregateFunctions.offer(largest, n));
      return largest;
    }

    @Override
    public Long finish(PriorityQueue<Long> largest) {
      return AggregateFunctions.sum(largest);
    }

    @Override
    public Encoder<PriorityQueue<Long>> bufferEncoder() {
      return kryo(PriorityQueue.class);
    }

    @Override
    public Encoder<Long> outputEncoder() {
      return Encoders.LONG();
    }
  }

  private static final class Sketch extends Aggregator<Long, SketchBuffer, Long> {
    private static final long serialVersionUID = 1;

    @Override
    public SketchBuffer zero() {
      return new SketchBuffer();
    }

    @Override
    public SketchBuffer reduce(SketchBuffer buffer, Long n) {
      if (n != null) {
        buffer.sketch.update(n);
      }
      return buffer;
    }

    @Override
    public SketchBuffer merge(SketchBuffer buffer, SketchBuffer other) {
      buffer.sketch = AggregateFunctions.union(buffer.sketch, other.sketch);
      return buffer;
    }

    @Override
    public Long finish(SketchBuffer buffer) {
      return Math.round(buffer.sketch.getEstimate());
    }

    @Override
    public Encoder<SketchBuffer> bufferEncoder() {
      return Encoders.bean(SketchBuffer.class);
    }

    @Override
    public Encoder<Long> outputEncoder() {
      return Encoders.LONG();
    }
  }

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  private static <T> Encoder<T> kryo(Class<? super T> type) {
    return (Encoder<T>) Encoders.kryo(type);
  }
}
