/**
 * What the readers found, as values that hold no compiler elements.
 *
 * <ul>
 *   <li>{@code Udf} is one function, and its {@code FunctionKind} holds what only its kind needs.
 *   <li>{@code SqlType} is a Java type with its SQL type ({@code Family}) and its way of conversion
 *       ({@code Form}).
 *   <li>{@code Companion} is what the registry needs to know of one annotated class.
 *   <li>{@code Message} lists the compile errors, {@code Limits} the largest inputs, and {@code
 *       Names} the classes of the runtime and of Spark.
 * </ul>
 */
package io.sparkudf.processor.model;
