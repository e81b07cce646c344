package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Settles every clash of names before anything is registered. */
final class Clashes {
  /** The built-ins whose calls Spark's parser may build itself. A test asks it for them. */
  private static final List<String> SYNTAX =
      Arrays.asList(
          "any_value",
          "current_date",
          "current_path",
          "current_time",
          "current_timestamp",
          "current_user",
          "date_add",
          "date_diff",
          "dateadd",
          "datediff",
          "first",
          "last",
          "localtime",
          "position",
          "session_user",
          "struct",
          "user");

  private static final String RENAME =
      " Choose another name with @SparkUdf(name = \"...\") or @SparkAggregate(name = \"...\"), or"
          + " add a prefix with registerAll(spark, prefix) or, for the extension,"
          + " spark.sparkudf.prefix.";

  private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

  private final TakenNames names;
  private final OnClash onClash;
  private final Map<String, String> claimed = new HashMap<>();
  private final List<String> refusals = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private boolean refusesABuiltIn;

  private Clashes(TakenNames names, OnClash onClash) {
    this.names = names;
    this.onClash = onClash;
  }

  /** The functions to register, of all that some classes have. Throws for a clash that remains. */
  static List<SqlFunction> settle(List<SqlFunction> functions, TakenNames names, OnClash onClash) {
    Clashes clashes = new Clashes(names, onClash);
    List<SqlFunction> admitted = new ArrayList<>(functions);
    admitted.removeIf(function -> !clashes.admit(function));
    clashes.requireNone(RENAME + (clashes.refusesABuiltIn ? clashes.settingAdvice() : ""));
    clashes.warnOfSkipped();
    return admitted;
  }

  /** This checks a function whose name the caller has just chosen, and so can change. */
  static void requireFree(SqlFunction function, TakenNames names) {
    Clashes clashes = new Clashes(names, OnClash.FAIL);
    clashes.admit(function);
    clashes.requireNone(" Give the register method another name.");
  }

  private boolean admit(SqlFunction function) {
    String subject = function.name() + " of " + function.owner();
    String other = claimed.putIfAbsent(function.key(), function.owner());
    other = other != null ? other : names.ownerOf(function.key());
    if (other != null && !other.equals(function.owner())) {
      refusals.add(subject + " is also a function of " + other + ".");
      return false;
    }
    if (!names.isBuiltIn(function.key())) {
      if (!names.wouldReach(function)) {
        refusals.add(
            subject + " is a function of the extension, which this session cannot replace.");
      }
      return true;
    }
    if (onClash == OnClash.SKIP) {
      skipped.add(subject);
      return false;
    }
    if (onClash == OnClash.FAIL || SYNTAX.contains(function.key()) || !names.wouldReach(function)) {
      refusesABuiltIn = true;
      refusals.add(
          subject
              + " is the name of a built-in function of Spark"
              + (onClash == OnClash.FAIL ? "." : ", which this Spark does not let it replace."));
    }
    return true;
  }

  private String settingAdvice() {
    return " Or set "
        + OnClash.SETTING
        + " to skip, which leaves a built-in's name to Spark"
        + (onClash == OnClash.FAIL ? ", or to replace, which gives it to your function." : ".");
  }

  private void requireNone(String advice) {
    if (!refusals.isEmpty()) {
      throw new IllegalArgumentException(
          String.join(" ", refusals) + " Nothing was registered." + advice);
    }
  }

  private void warnOfSkipped() {
    skipped.removeIf(subject -> !WARNED.add(subject));
    if (!skipped.isEmpty()) {
      LoggerFactory.getLogger("io.sparkudf")
          .warn(
              "Since {} is skip, SQL calls Spark's built-in function in place of {}. Helpers and"
                  + " CREATE FUNCTION still reach yours.",
              OnClash.SETTING,
              String.join(", ", skipped));
    }
  }
}
