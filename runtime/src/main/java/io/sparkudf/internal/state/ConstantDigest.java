package io.sparkudf.internal.state;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bytes that stand for the values of a call's constants. They are the same in any JVM. */
final class ConstantDigest {
  private ConstantDigest() {}

  static byte[] of(Callee callee) throws Throwable {
    AggregateBody body = (AggregateBody) callee.body();
    if (body.signature().constants().isEmpty()) {
      return new byte[0];
    }
    Unadapted reader = new Unadapted(body);
    @Nullable Object[] values = callee.constants().open(reader);
    Contents contents =
        new Contents(
            DeclaredClasses.ofConstants(body),
            new ClassNames(body.signature().owner()),
            reader.hasRead,
            value -> false);
    Sink sink = new Sink();
    sink.fixed(Digest.of(values, contents), Long.BYTES);
    if (contents.hasSkipped()) {
      // All tasks get the same bytes, though another run may make others of the same values.
      sink.bytes(callee.constants().bytes());
    }
    return sink.toBytes();
  }

  /** Reads constants from SQL as a body does, but leaves an adapted one as SQL gave it. */
  private static final class Unadapted extends Body {
    private static final long serialVersionUID = 1L;
    private final Body body;
    boolean hasRead;

    Unadapted(Body body) {
      this.body = body;
    }

    @Override
    protected Signature describe() {
      return body.signature();
    }

    @Override
    public @Nullable Object @Nullable [] readConstants(In in) throws Throwable {
      hasRead = true;
      @Nullable Object[] values = body.readConstants(in);
      for (int i = 0; values != null && i < values.length; i++) {
        ValueType type = signature().constants().get(i).type();
        if (values[i] != null && hasAdapter(type)) {
          values[i] = read(in, i, type);
        }
      }
      return values;
    }

    @Override
    public @Nullable Object readDefault(int constant, In in) throws Throwable {
      ValueType type = signature().constants().get(constant).type();
      return hasAdapter(type) ? read(in, 0, type) : body.readDefault(constant, in);
    }

    private static boolean hasAdapter(ValueType type) {
      return type.isAdapted() || type.members().stream().anyMatch(each -> hasAdapter(each.type()));
    }

    private static @Nullable Object read(In in, int index, ValueType type) {
      List<Member> members = type.members();
      if (in.isNull(index) || members.isEmpty()) {
        return in.isNull(index) ? null : in.get(index);
      }
      if (type.shape() == ValueType.Shape.MAP) {
        In keys = in.getKeys(index);
        In values = in.getValues(index);
        Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
          map.put(read(keys, i, members.get(0).type()), read(values, i, members.get(1).type()));
        }
        return map;
      }
      boolean isStruct = type.shape() == ValueType.Shape.STRUCT;
      In inner = isStruct ? in.getStruct(index) : in.getArray(index);
      List<@Nullable Object> parts = new ArrayList<>();
      for (int i = 0; i < (isStruct ? members.size() : inner.size()); i++) {
        parts.add(read(inner, i, members.get(isStruct ? i : 0).type()));
      }
      return parts;
    }
  }
}
