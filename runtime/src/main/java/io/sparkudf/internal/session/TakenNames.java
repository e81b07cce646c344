package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import org.jspecify.annotations.Nullable;

/** Who has a name before a registration. Keys are lower-case names. */
interface TakenNames {
  boolean isBuiltIn(String key);

  /** The annotated class that has registered the name, if any. */
  @Nullable String ownerOf(String key);

  /** Whether Spark would find the function by its name, once it is registered. */
  boolean wouldReach(SqlFunction function);

  /** Whether a Spark is known to let a UDF take the name of its own or an extension's function. */
  static boolean udfsComeFirst(String sparkVersion) {
    return sparkVersion.matches("(3\\.5|4\\.[01])\\..*");
  }
}
