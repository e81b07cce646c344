package io.sparkudf.internal.portable;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.call.Call;
import io.sparkudf.internal.call.Constants;
import io.sparkudf.internal.call.Invocation;
import io.sparkudf.internal.call.JavaConstants;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.call.TaskLocal;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.Sink;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What a wrapper does with its arguments. */
public final class PortableCall implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String EXECUTION_ID = "spark.sql.execution.id";

  private final Call call;
  private final boolean packed;
  private final boolean connect;
  private final @Nullable String refusal;
  private final Settings settingsAtCreation;
  private final String defaultZone;
  private final TaskLocal<Invocation> inTask = new TaskLocal<>();
  private final TaskLocal<Map.Entry<Settings, Invocation>> onDriver = new TaskLocal<>();

  /** With a {@code refusal}, every call fails with that message. */
  PortableCall(
      SqlFunction function,
      boolean packed,
      @Nullable String refusal,
      @Nullable SparkSession spark) {
    Constants constants = function.fixedConstants();
    this.call =
        new Call(
            function,
            function.overloads().get(0),
            constants == null ? JavaConstants.NONE : constants);
    this.packed = packed;
    this.connect = Sessions.isConnect(spark);
    this.refusal = refusal;
    this.settingsAtCreation = Sessions.settingsOf(spark);
    this.defaultZone = connect ? settingsAtCreation.zoneName() : TimeZone.getDefault().getID();
  }

  /** The call of a generated wrapper. */
  public static PortableCall of(SqlFunction function) {
    return new PortableCall(function, function.first().isWide(), null, Sessions.current());
  }

  @Nullable Object apply(@Nullable Object[] arguments) {
    try {
      Invocation invocation = inTask.get();
      if (invocation == null) {
        invocation = start();
      }
      return packed ? invocation.applyPacked(arguments[0]) : invocation.apply(arguments);
    } catch (RuntimeException e) {
      throw connect ? ConnectFailures.readable(e) : e;
    }
  }

  Object context() {
    return Arrays.asList(connect, settingsAtCreation, defaultZone);
  }

  private Invocation start() {
    if (refusal != null) {
      throw new SparkUdfException(call.name(), refusal, null);
    }
    TaskContext task = TaskContext.get();
    if (task != null) {
      return inTask.set(newInvocation(settingsOf(task::getLocalProperty)));
    }
    // On the driver one wrapper outlives queries, and the settings that they ran with.
    Settings now = Sessions.settingsOf(Sessions.current());
    Map.Entry<Settings, Invocation> last = onDriver.get();
    if (last == null || !last.getKey().equals(now)) {
      last = onDriver.set(new AbstractMap.SimpleImmutableEntry<>(now, newInvocation(now)));
    }
    return last.getValue();
  }

  /**
   * Spark copies the settings that were set into a query's tasks, but not into an RDD's. This takes
   * no {@code TaskContext}, which serialisation would load, and which a Connect client lacks.
   */
  private Settings settingsOf(Function<String, @Nullable String> taskProperty) {
    if (taskProperty.apply(EXECUTION_ID) == null) {
      return settingsAtCreation;
    }
    return new Settings(
        (key, otherwise) -> Objects.toString(taskProperty.apply(key), otherwise), defaultZone);
  }

  private Invocation newInvocation(Settings settings) {
    Sink sink = new RowSink(call.signature().result().sqlType(), connect);
    return new Invocation(call, settings, RowSource.INSTANCE, sink, RowKeys::new);
  }
}
