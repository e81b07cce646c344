package io.sparkudf.internal.session;

import static java.util.stream.Collectors.toSet;

import io.sparkudf.internal.bind.SqlFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** Puts every function on the class path into every session. */
public final class Extension implements TakenNames {
  private static final String PREFIX = "spark.sparkudf.prefix";

  private static final String SPARK_VERSION = org.apache.spark.package$.MODULE$.SPARK_VERSION();

  private final Set<String> builtIns = builtIns();
  private final boolean direct;

  private Extension(boolean direct) {
    this.direct = direct;
  }

  public static void applyTo(SparkSessionExtensions extensions) {
    Dispatcher.requireSupported(SPARK_VERSION);
    // There is no session yet. There is no context either if code applies the extension itself.
    SparkConf conf = SparkEnv.get() != null ? SparkEnv.get().conf() : new SparkConf();
    boolean knowsInternals = Dispatcher.knowsInternalsOf(null);
    Extension extension =
        new Extension(knowsInternals && !conf.getBoolean(Dispatcher.PORTABLE, false));
    List<SqlFunction> functions =
        Clashes.settle(
            Registration.functionsOf(Providers::onClassPath, conf.get(PREFIX, "")),
            extension,
            OnClash.in(conf::get));

    for (SqlFunction function : functions) {
      if (extension.injects(function)) {
        new FunctionBuilder(function).injectInto(extensions);
      } else {
        atEachSession(
            extensions, spark -> FunctionKind.of(function).registerPortable(function, spark));
        if (knowsInternals) {
          atEachSession(extensions, spark -> DirectRules.watchPortable(spark, function));
        }
      }
    }
    if (extension.direct) {

      atEachSession(extensions, spark -> PermanentViews.allow(spark, extensions, functions));
      atEachSession(extensions, DirectRules::install);
      FunctionClasses.serve(extensions);
    }
  }

  private boolean injects(SqlFunction function) {
    return direct && FunctionKind.of(function).capability().isPresent();
  }

  @Override
  public boolean isBuiltIn(String key) {
    return builtIns.contains(key);
  }

  @Override
  public @Nullable String ownerOf(String key) {
    return null;
  }

  @Override
  public boolean wouldReach(SqlFunction function) {
    return !isBuiltIn(function.key())
        || injects(function)
        || TakenNames.udfsComeFirst(SPARK_VERSION);
  }

  /** Runs an action as each session first analyses a query, the one hook that needs no builder. */
  private static void atEachSession(
      SparkSessionExtensions extensions, Consumer<SparkSession> action) {
    extensions.injectCheckRule(
        spark -> {
          action.accept(spark);
          return plan -> scala.runtime.BoxedUnit.UNIT;
        });
  }

  /** This has no session to ask, and may run on a Spark whose internals we do not know. */
  private static Set<String> builtIns() {
    try {
      return DirectCatalog.builtIns();
    } catch (LinkageError unknownInternals) {
      // The public API has a method for nearly every one, by the same name.
      return Arrays.stream(functions.class.getDeclaredMethods())
          .map(method -> method.getName().toLowerCase(Locale.ROOT))
          .collect(toSet());
    }
  }
}
