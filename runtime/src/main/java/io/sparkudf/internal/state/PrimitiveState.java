package io.sparkudf.internal.state;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.PrimitiveAggregateBody;
import java.lang.reflect.Field;
import java.util.Objects;

/** The conditions on which Spark's own buffer can hold an aggregate's state. */
public final class PrimitiveState {
  private PrimitiveState() {}

  /**
   * An incremental build may have given a superclass a private field since the body was written.
   */
  public static boolean isHeldBy(Body body) {
    Class<?> aggregate = body.signature().owner();
    return body instanceof PrimitiveAggregateBody
        && Classes.parentThatHidesState(aggregate) == null
        && DeclaredClasses.stateOf(aggregate)
            .map(field -> field.getName() + ":" + field.getType().getName())
            .collect(joining(","))
            .equals(((PrimitiveAggregateBody) body).fields());
  }

  /** Whether one instance can stand for each group in turn, as it has no transient field. */
  public static boolean isReusable(Body body) {
    return Classes.transientFieldsOf(body.signature().owner()).length == 0;
  }

  /** The buffer has no column for a final field, so all instances must agree on those. */
  static void requireEqualSettings(Object one, Object other) {
    for (Field field : DeclaredClasses.settingsOf(one.getClass()).toArray(Field[]::new)) {
      if (!Objects.equals(Classes.get(field, one), Classes.get(field, other))) {
        throw new Unstorable(
                "is final, but differs between new instances. Remove 'final', so that it is stored")
            .under("." + field.getName());
      }
    }
  }
}
