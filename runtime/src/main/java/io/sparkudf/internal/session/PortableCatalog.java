package io.sparkudf.internal.session;

import static java.util.stream.Collectors.toSet;

import io.sparkudf.internal.bind.SqlFunction;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A session's functions, through SQL and the public API. */
final class PortableCatalog implements FunctionCatalog {
  /** A UDF carries no class name, so the session's own settings remember whose it is. */
  private static final String OWNER_SETTING = "sparkudf.owner.";

  private final SparkSession spark;
  private final Set<String> builtIns;
  private final Set<String> existing;

  PortableCatalog(SparkSession spark) {
    this.spark = spark;
    this.builtIns = list("SHOW SYSTEM FUNCTIONS");
    this.existing = list("SHOW ALL FUNCTIONS");
  }

  private Set<String> list(String command) {
    return spark.sql(command).collectAsList().stream()
        .map(row -> row.getString(0).toLowerCase(Locale.ROOT).replace("`", ""))
        .map(name -> name.substring(name.lastIndexOf('.') + 1))
        .collect(toSet());
  }

  @Override
  public boolean isBuiltIn(String key) {
    // Spark counts the extension's functions as built in.
    return builtIns.contains(key) && ownerOf(key) == null;
  }

  @Override
  public boolean wouldReach(SqlFunction function) {
    return !builtIns.contains(function.key())
        || isServed(function)
        || TakenNames.udfsComeFirst(spark.version());
  }

  private boolean isServed(SqlFunction function) {
    return function.fixedConstants() == null && servedBy(function.key()) != null;
  }

  @Override
  public @Nullable String ownerOf(String key) {
    if (!existing.contains(key)) {
      return null;
    }
    String served = servedBy(key);
    String owner = served != null ? served : spark.conf().get(OWNER_SETTING + key, "");
    return owner.isEmpty() ? null : owner;
  }

  /** The class for which the extension, or the direct path, serves a name. */
  private @Nullable String servedBy(String key) {
    if (!existing.contains(key)) {
      return null;
    }
    return spark.sql("DESCRIBE FUNCTION `" + key + "`").collectAsList().stream()
        .map(row -> row.getString(0))
        .filter(line -> line.startsWith("Class: "))
        .map(line -> FunctionCatalog.ownerIn(line.substring("Class: ".length())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  @Override
  public void register(SqlFunction function) {
    if (isServed(function)) {
      return;
    }
    FunctionKind.of(function).registerPortable(function, spark);
    spark.conf().set(OWNER_SETTING + function.key(), function.owner());
  }
}
