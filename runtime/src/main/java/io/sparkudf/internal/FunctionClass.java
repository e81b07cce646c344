package io.sparkudf.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the class, inside a companion, that {@code CREATE FUNCTION} names for a function. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FunctionClass {
  /** The function's SQL name, as its annotation gives it. */
  String value();
}
