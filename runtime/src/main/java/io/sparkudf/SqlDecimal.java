package io.sparkudf;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets the SQL type of the {@code BigDecimal}s in a method's result, a record component or a bean
 * property, in place of DECIMAL(38,18). Values are rounded half up to the scale; one with too many
 * digits before the point is an error.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.FIELD})
public @interface SqlDecimal {
  /** The number of digits, from 1 to 38. */
  int precision();

  /** The number of digits after the point, from 0 to the precision. */
  int scale();
}
