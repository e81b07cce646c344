package io.sparkudf.internal;

import static java.util.stream.Collectors.toSet;

import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.direct.DirectPath;
import io.sparkudf.internal.portable.PortableCalls;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.functions;

/** Puts every function on the class path into every session. */
public final class Extension {
  private static final String PREFIX = "spark.sparkudf.prefix";

  private Extension() {}

  public static void applyTo(SparkSessionExtensions extensions) {
    Paths.requireSupported(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    // There is no session yet. There is no context either if code applies the extension itself.
    SparkConf conf = SparkEnv.get() != null ? SparkEnv.get().conf() : new SparkConf();
    List<SqlFunction> functions =
        Registration.functionsOf(Providers::onClassPath, conf.get(PREFIX, ""));
    Registration.requireFree(functions, builtIns()::contains, name -> null);
    if (Paths.knowsInternalsOf(null) && !conf.getBoolean(Paths.PORTABLE, false)) {
      functions.forEach(function -> DirectPath.inject(extensions, function));
    } else {
      DirectPath.atEachSession(
          extensions,
          spark -> functions.forEach(function -> PortableCalls.register(function, spark)));
    }
  }

  /** With no session to ask, and perhaps on a Spark whose internals we do not know. */
  private static Set<String> builtIns() {
    try {
      return DirectPath.builtIns();
    } catch (LinkageError unknownInternals) {
      // The public API has a method for nearly every one, by the same name.
      return Arrays.stream(functions.class.getDeclaredMethods())
          .map(method -> method.getName().toLowerCase(Locale.ROOT))
          .collect(toSet());
    }
  }
}
