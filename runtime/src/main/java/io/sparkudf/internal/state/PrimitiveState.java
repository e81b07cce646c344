package io.sparkudf.internal.state;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.PrimitiveAggregateBody;
import java.lang.reflect.Field;
import java.time.ZoneId;
import java.util.Objects;
import org.apache.commons.lang3.ClassUtils;

/** The conditions on which Spark's own buffer can hold an aggregate's state. */
public final class PrimitiveState {
  private static final String REMOVE_FINAL = "Remove 'final', so that it is stored";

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

  /**
   * The buffer has no column for a final field, so all instances must agree on those. Returns a
   * hash of them, by which tasks compare theirs.
   */
  static long hashOfSettings(Object one, Object other) {
    Sink values = new Sink();
    for (Field field : DeclaredClasses.settingsOf(one.getClass()).toArray(Field[]::new)) {
      Object value = Classes.get(field, one);
      if (!Objects.equals(value, Classes.get(field, other))) {
        throw new Unstorable("is final, but differs between new instances. " + REMOVE_FINAL)
            .under("." + field.getName());
      }
      Class<?> type = ClassUtils.primitiveToWrapper(field.getType());
      ScalarCodecs.of(value instanceof ZoneId ? ZoneId.class : type).writeNullable(value, values);
    }
    return values.size() == 0 ? 0 : values.hash();
  }

  /** A sentence on what else may have changed the stamp, if the class has final fields. */
  static String hintAtSettings(Class<?> aggregate) {
    String names = DeclaredClasses.settingsOf(aggregate).map(Field::getName).collect(joining(", "));
    return names.isEmpty()
        ? ""
        : " Or a final field (" + names + ") differs between tasks or runs. " + REMOVE_FINAL + ".";
  }
}
