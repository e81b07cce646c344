package io.sparkudf.internal.bind;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.types.Sessions;
import java.io.Serializable;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The classes with which the driver reads a task's failure. It lacks those that came by ADD JAR or
 * from a Connect client, and reports a failure that holds one of them as "UnknownReason".
 */
public final class DriverClasses implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final DriverClasses ALL = new DriverClasses(true, true);

  private final boolean hasRuntime;
  private final boolean hasApplication;

  private DriverClasses(boolean hasRuntime, boolean hasApplication) {
    this.hasRuntime = hasRuntime;
    this.hasApplication = hasApplication;
  }

  /** Asks the driver of a session, where a call of the application's function is being built. */
  public static DriverClasses of(@Nullable SparkSession spark, Class<?> function) {
    if (Sessions.isConnect(spark)) {
      return new DriverClasses(false, false);
    }
    try {
      DAGScheduler scheduler = spark == null ? null : spark.sparkContext().dagScheduler();
      if (scheduler == null) {
        return ALL;
      }
      // All the scheduler's threads have the loader of the thread that started Spark.
      ClassLoader loader = scheduler.eventProcessLoop().eventThread().getContextClassLoader();
      return new DriverClasses(finds(loader, DriverClasses.class), finds(loader, function));
    } catch (LinkageError unknownInternals) {
      return ALL;
    }
  }

  public boolean areAll() {
    return hasRuntime && hasApplication;
  }

  /** Whether the driver can read an exception of this class. */
  public boolean include(Class<?> type) {
    return (SparkUdfException.class.isAssignableFrom(type) ? hasRuntime : hasApplication)
        || finds(Column.class.getClassLoader(), type);
  }

  private static boolean finds(@Nullable ClassLoader loader, Class<?> type) {
    try {
      Class.forName(type.getName(), false, loader);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
