/**
 * Compares functions with each other. {@code Clashes} refuses names that collide, {@code Overload}
 * refuses overloads that SQL or Java cannot tell apart, and {@code HelperPlan} decides which
 * helpers a function gets.
 */
package io.sparkudf.processor.check;
