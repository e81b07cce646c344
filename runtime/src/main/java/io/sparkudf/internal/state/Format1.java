package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.ValueType;
import java.util.function.Function;

/** Reads the state that version 0.2.0 stored, which was a struct of the aggregate's fields. */
final class Format1 {
  private final AggregateBody body;
  private final Layout layout;

  /** A new instance that is never used. */
  private final Object empty;

  Format1(AggregateBody body, Object empty, Function<ValueType, Codec> variables) {
    this.body = body;
    this.empty = empty;
    this.layout = new Layout(body.describeState(), variables);
  }

  /** Whether a stamp is the one that format 1 gave this call's state. */
  static boolean hasStamp(Binding binding, long stored) {
    AggregateBody body = (AggregateBody) binding.callee().body();
    ValueType state = body.describeState();
    return !state.members().isEmpty()
        && stored == Stamp.of(1, body.fingerprint() ^ typesOfVariables(state, binding).hashCode());
  }

  private static String typesOfVariables(ValueType type, Binding binding) {
    if (type.shape() == ValueType.Shape.VARIABLE) {
      return binding.variables().typeOf(type).catalogString() + ";";
    }
    return type.members().stream()
        .sorted(comparing(Member::name))
        .map(member -> typesOfVariables(member.type(), binding))
        .collect(joining());
  }

  void read(Source source, Object group) throws Throwable {
    Refills refills = new Refills(group, empty);
    body.readState(new TreeIn(layout.read(source)), refills);
    refills.finish();
  }
}
