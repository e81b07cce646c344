package io.sparkudf;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a Spark SQL function. The compiler adds a {@code Column} helper for it to the
 * generated {@code Udfs} class, and {@code Udfs.registerAll(spark)} makes it callable by name.
 *
 * <p>The parameters of a static method are the function's columns. For an instance method, the
 * constructor's parameters are its constants, and each task makes its own instance. A static method
 * that returns a functional interface is the short form of that.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface SparkUdf {
  /** The SQL name; by default the method's. Methods of one class that share it are overloads. */
  String name() default "";

  /** Further SQL names. */
  String[] aliases() default {};

  /**
   * The order of the arguments in SQL, helpers and Python. It names every constant and column once,
   * with varargs last. By default the constants come first, and then the columns.
   */
  String[] order() default {};

  /**
   * Whether a NULL argument gives NULL without a call. {@code Optional} and {@code @Nullable}
   * parameters still receive it.
   */
  boolean skipNulls() default false;

  /** Whether equal arguments always give equal results, so that Spark may merge or repeat calls. */
  boolean deterministic() default true;

  /** Whether to add {@code try_<name>}, which gives NULL for a {@linkplain #badRows bad row}. */
  boolean tryVariant() default false;

  /**
   * The exceptions that blame a row, with their subclasses. A row is bad if the method throws one
   * of them, or if its values cannot be converted. Only a bad row gives NULL in the {@code try_}
   * form, and only a batch that has one is split and called again.
   *
   * <p>If this is not set, every {@link Exception} blames the row, unless a failed connection or a
   * time-out caused it. With {@link #batchSize} or {@link #concurrency}, whose failures are usually
   * a service's, only {@link IllegalArgumentException}, {@link ArithmeticException} and {@link
   * java.time.DateTimeException} do, unless I/O, JDBC or a time-out caused them. What a future's
   * {@code join} or {@code get} throws counts as its cause.
   */
  Class<? extends Exception>[] badRows() default {};

  /**
   * Whether the result depends on the arguments alone, and the call has no side effect. A call on
   * constants is then made once, on the driver, and each task remembers results while that pays.
   */
  boolean pure() default false;

  /** How many results each task may remember, up to 1,000,000; by default none. */
  int cacheSize() default 0;

  /**
   * Whether all the tasks and queries of a JVM share one instance for equal constants. The set-up
   * then runs once, and what it makes must be thread-safe.
   */
  boolean shared() default false;

  /**
   * The most rows in one call, up to 100,000; by default each row has a call of its own. With it,
   * each column parameter and the result is a {@code List} or an array with one element for each
   * row. In SQL the function still takes and gives the values of one row.
   */
  int batchSize() default 0;

  /**
   * The most calls that one task has in flight, up to 1,000. A method that blocks is called from
   * that many threads at once, so it must be thread-safe. A method that returns a {@code
   * CompletionStage} must set it.
   */
  int concurrency() default 0;
}
