package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import org.jspecify.annotations.Nullable;

/** The functions of one session, as one registration sees them. */
interface FunctionCatalog extends TakenNames {
  /** Follows the annotated class's name where Spark shows a function's class. */
  String OWNER_MARK = " (@SparkUdf)";

  void register(SqlFunction function);

  /** The annotated class, if a function's class name is one that we wrote. */
  static @Nullable String ownerIn(@Nullable String className) {
    return className != null && className.endsWith(OWNER_MARK)
        ? className.substring(0, className.length() - OWNER_MARK.length())
        : null;
  }
}
