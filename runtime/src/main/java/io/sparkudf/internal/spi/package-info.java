/**
 * What generated code is written against. It is free of Spark. A change that breaks compiled code
 * needs a new {@code UdfRuntime.INTERFACE_VERSION}.
 *
 * <ul>
 *   <li>{@code Body} has a subclass for each kind of function.
 *   <li>{@code In} reads arguments, and {@code Out} writes results.
 *   <li>{@code Signature} describes a method, and {@code ValueType} a Java type.
 * </ul>
 */
package io.sparkudf.internal.spi;
