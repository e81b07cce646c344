package io.sparkudf;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a class a Spark SQL aggregate function. The compiler adds a {@code Column} helper for it to
 * the generated {@code Udfs} class, and {@code Udfs.registerAll(spark)} makes it callable by name.
 *
 * <p>A new instance is an empty group, and its constructor's parameters are the function's
 * constants. {@code add} takes the columns of one row, {@code merge} takes another instance, and
 * {@code result} gives the group's value. Every field that is not static or transient is state,
 * which Spark moves between tasks.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface SparkAggregate {
  /**
   * The SQL name; by default the class's, in lowerCamelCase. Aggregates that are nested in one
   * class and share it are overloads.
   */
  String name() default "";

  /** Further SQL names. */
  String[] aliases() default {};

  /**
   * The order of the arguments in SQL, helpers and Python. It names every parameter of the
   * constructor and of each {@code add} once, with varargs last. By default the constructor's come
   * first.
   */
  String[] order() default {};

  /**
   * Whether a row with a NULL argument is not added. {@code Optional} and {@code @Nullable}
   * parameters still receive it.
   */
  boolean skipNulls() default false;
}
