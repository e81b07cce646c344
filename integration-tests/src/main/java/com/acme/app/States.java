package com.acme.app;

import io.sparkudf.SparkAggregate;
import io.sparkudf.SqlAdapters;
import io.sparkudf.Writables;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;

/** The overloads of an aggregate that sorts its values, and between them each kind of state. */
@SqlAdapters(Writables.class)
final class States {
  private States() {}

  /** Has a serial form of its own, in which it can meet a {@link Mishap}. */
  static final class Terms implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private transient List<Long> values = new ArrayList<>();

    Terms(String name) {
      this.name = name;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(values.size());
      for (long value : values) {
        out.writeLong(Mishap.at("writing " + name, value));
      }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      values = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        values.add(Mishap.at("reading " + name, in.readLong()));
      }
    }
  }

  /** A helper whose order is a lambda that captures a constant. */
  static final class Ranking {
    private final PriorityQueue<Long> heap;

    Ranking(long weight) {
      heap = new PriorityQueue<>(Comparator.comparingLong((Long n) -> weight * n));
    }

    List<Long> with(List<Long> others) {
      PriorityQueue<Long> all = new PriorityQueue<>(heap);
      all.addAll(others);
      return Stream.generate(all::remove).limit(all.size()).toList();
    }
  }

  @SparkAggregate(
      name = "ranked",
      order = {"n", "weights"})
  static final class RankedNumbers {
    private final List<Long> weights;
    private final Ranking odd;
    private final Terms even = new Terms("state");

    RankedNumbers(List<Long> weights) {
      this.weights = weights;
      this.odd = new Ranking(weights.get(0));
    }

    void add(long n) {
      (n % 2 == 0 ? even.values : odd.heap).add(n);
    }

    void merge(RankedNumbers other) {
      if (!weights.equals(other.weights)) {
        throw new IllegalStateException("The constant has become " + other.weights);
      }
      odd.heap.addAll(other.odd.heap);
      even.values.addAll(other.even.values);
    }

    List<Long> result() {
      return odd.with(even.values);
    }
  }

  /** Its state is too deep for a task's own stack. */
  @SparkAggregate(
      name = "ranked",
      order = {"n", "weights"})
  static final class RankedTexts {
    private final long weight;
    private Object nest = new Terms("deep state");

    RankedTexts(List<Long> weights) {
      weight = weights.get(0);
      for (int i = 0; i < 150; i++) {
        nest = new Object[] {nest};
      }
    }

    private List<Long> values() {
      Object inner = nest;
      while (inner instanceof Object[] wrapper) {
        inner = wrapper[0];
      }
      return ((Terms) inner).values;
    }

    void add(Text n) {
      values().add(Long.valueOf(n.toString()));
    }

    void merge(RankedTexts other) {
      values().addAll(other.values());
    }

    List<Long> result() {
      return new Ranking(weight).with(values());
    }
  }
}
