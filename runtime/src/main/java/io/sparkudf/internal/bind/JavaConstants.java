package io.sparkudf.internal.bind;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Member;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Constants given as Java values. They are serialised at once, which finds a bad one on the driver,
 * shields the call from later changes to them, and gives each task its own copy. They may be keys
 * or passwords, so nothing shows them.
 */
public final class JavaConstants implements Constants {
  public static final Constants NONE = new JavaConstants(new Object[0], new byte[0]);

  private static final long serialVersionUID = 1L;

  private final byte[] bytes;
  private final int hash;
  private final int count;

  // Spark discards a broadcast that nothing on the driver refers to.
  @SuppressWarnings("unused")
  private final transient Object originals;

  private JavaConstants(@Nullable Object[] values, byte[] bytes) {
    this.bytes = bytes;
    this.hash = Arrays.hashCode(bytes);
    this.count = values.length;
    this.originals = values;
  }

  /** The constants of a function, all of whose overloads take the same types. */
  static Constants of(SqlFunction function, @Nullable Object[] values) {
    if (values.length == 0) {
      return NONE;
    }
    List<Member> parameters = function.first().constants();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int index = 0;
    try (ObjectOutputStream out = new ConstantStreams.Output(bytes, function.overloads())) {
      for (; index < values.length; index++) {
        int position = index;
        if (values[index] == null
            && function.overloads().stream()
                .anyMatch(
                    body -> !body.signature().constants().get(position).type().acceptsNull())) {
          throw new IllegalArgumentException(
              function.refusal(Constants.refusedNull(Stream.of(parameters.get(index)))));
        }
        out.writeObject(values[index]);
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(
          function.refusal(
              "constant "
                  + parameters.get(index).name()
                  + " cannot be sent to the executors ("
                  + e
                  + "). Make it Serializable, broadcast it, or build it in the set-up."),
          e);
    }
    return new JavaConstants(values, bytes.toByteArray());
  }

  @Override
  @SuppressWarnings("BanSerializableRead") // These are our own bytes, sent with the task.
  public @Nullable Object[] open(Body body) throws IOException, ClassNotFoundException {
    Object[] values = new Object[count];
    if (values.length > 0) {
      try (ObjectInputStream in = new ConstantStreams.Input(bytes, body.signature().owner())) {
        for (int i = 0; i < values.length; i++) {
          values[i] = in.readObject();
        }
      }
    }
    return values;
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public List<String> labels() {
    return Collections.emptyList();
  }

  @Override
  public boolean areHidden() {
    return count > 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JavaConstants && Arrays.equals(bytes, ((JavaConstants) other).bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
