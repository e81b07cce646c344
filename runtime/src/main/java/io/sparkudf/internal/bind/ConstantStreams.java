package io.sparkudf.internal.bind;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Recipe;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.apache.spark.TaskContext;
import org.apache.spark.util.AccumulatorContext;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;

/** Java serialisation for constants, which also carries the JDK's optionals and adapted types. */
final class ConstantStreams {
  private ConstantStreams() {}

  /** This goes by name, since a Spark Connect client lacks the class. */
  private static boolean isAccumulator(@Nullable Class<?> type) {
    return type != null
        && (type.getName().equals("org.apache.spark.util.AccumulatorV2")
            || isAccumulator(type.getSuperclass()));
  }

  static final class Output extends ObjectOutputStream {
    private final List<? extends Body> bodies;
    private final boolean isShared;

    Output(OutputStream bytes, List<? extends Body> bodies) throws IOException {
      super(bytes);
      this.bodies = bodies;
      this.isShared = bodies.stream().anyMatch(body -> body.signature().sharedSetUp() != null);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) throws IOException {
      if (isShared && isAccumulator(value.getClass())) {
        throw new InvalidObjectException(
            "an accumulator belongs to one task, but the instance is shared");
      }
      if (value instanceof Optional) {
        Object content = ((Optional<?>) value).orElse(null);
        return new Rebuilt(() -> Optional.ofNullable(content));
      }
      if (value instanceof OptionalInt) {
        int[] content =
            ((OptionalInt) value).isPresent()
                ? new int[] {((OptionalInt) value).getAsInt()}
                : new int[0];
        return new Rebuilt(() -> Arrays.stream(content).findFirst());
      }
      if (value instanceof OptionalLong) {
        long[] content =
            ((OptionalLong) value).isPresent()
                ? new long[] {((OptionalLong) value).getAsLong()}
                : new long[0];
        return new Rebuilt(() -> Arrays.stream(content).findFirst());
      }
      if (value instanceof OptionalDouble) {
        double[] content =
            ((OptionalDouble) value).isPresent()
                ? new double[] {((OptionalDouble) value).getAsDouble()}
                : new double[0];
        return new Rebuilt(() -> Arrays.stream(content).findFirst());
      }
      return value instanceof Serializable ? value : adapted(value);
    }

    private Object adapted(Object value) throws IOException {
      try {
        for (Body body : bodies) {
          Recipe recipe = body.recipeFor(value);
          if (recipe != null) {
            return new Rebuilt(recipe);
          }
        }
        return value;
      } catch (Throwable e) {
        throw adapterFailure(e);
      }
    }
  }

  /** The cause's message may quote the value, so ours does not repeat it. */
  private static ObjectStreamException adapterFailure(Throwable cause) {
    ObjectStreamException failure =
        new InvalidObjectException("its adapter threw " + cause.getClass().getName());
    failure.initCause(cause);
    return failure;
  }

  /** Replaces an object that is not serialisable in the stream. */
  private static final class Rebuilt implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Recipe recipe;

    Rebuilt(Recipe recipe) {
      this.recipe = recipe;
    }

    private @Nullable Object readResolve() throws ObjectStreamException {
      try {
        return recipe.make();
      } catch (Throwable e) {
        throw adapterFailure(e);
      }
    }
  }

  /** Finds classes beside the function's own, or else where Spark finds the user's. */
  static final class Input extends ObjectInputStream {
    private final Class<?> owner;

    Input(byte[] bytes, Class<?> owner) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.owner = owner;
      enableResolveObject(true);
    }

    /** Only a task sends its copy of an accumulator back, so the driver counts in the original. */
    @Override
    protected Object resolveObject(Object value) {
      if (value == null || !isAccumulator(value.getClass()) || TaskContext.get() != null) {
        return value;
      }
      return AccumulatorContext.get(((AccumulatorV2<?, ?>) value).id()).getOrElse(() -> value);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      for (ClassLoader loader :
          Arrays.asList(owner.getClassLoader(), Thread.currentThread().getContextClassLoader())) {
        try {
          return Class.forName(type.getName(), false, loader);
        } catch (ClassNotFoundException e) {
          // The next loader may have it.
        }
      }
      // The JDK knows the primitive types, which no loader does.
      return super.resolveClass(type);
    }
  }
}
