package io.sparkudf.benchmarks;

import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.functions;

/** An aggregator whose buffer is an instance of one of our aggregates, which Kryo stores. */
final class KryoAggregator<S extends StateFunctions.Steps<S>> extends Aggregator<Long, S, Long> {
  private static final long serialVersionUID = 1;

  private interface Factory<S> extends Supplier<S>, Serializable {}

  private final Class<S> type;
  private final Factory<S> factory;

  private KryoAggregator(Class<S> type, Factory<S> factory) {
    this.type = type;
    this.factory = factory;
  }

  static void registerAll(SparkSession spark) {
    register(spark, "hand_helper", StateFunctions.Helper.class, StateFunctions.Helper::new);
    register(spark, "hand_helpers", StateFunctions.Helpers.class, StateFunctions.Helpers::new);
    register(spark, "hand_bits", StateFunctions.Bits.class, StateFunctions.Bits::new);
    register(spark, "hand_counts", StateFunctions.Counts.class, StateFunctions.Counts::new);
  }

  private static <S extends StateFunctions.Steps<S>> void register(
      SparkSession spark, String name, Class<S> type, Factory<S> factory) {
    spark
        .udf()
        .register(name, functions.udaf(new KryoAggregator<>(type, factory), Encoders.LONG()));
  }

  @Override
  public S zero() {
    return factory.get();
  }

  @Override
  public S reduce(S state, Long n) {
    if (n != null) {
      state.add(n);
    }
    return state;
  }

  @Override
  public S merge(S state, S other) {
    state.merge(other);
    return state;
  }

  @Override
  public Long finish(S state) {
    return state.result();
  }

  @Override
  public Encoder<S> bufferEncoder() {
    return Encoders.kryo(type);
  }

  @Override
  public Encoder<Long> outputEncoder() {
    return Encoders.LONG();
  }
}
