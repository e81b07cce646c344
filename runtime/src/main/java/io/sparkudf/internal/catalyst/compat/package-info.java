/**
 * What lets one build link against Spark 3.5 and 4.x, and Scala 2.12 and 2.13.
 *
 * <ul>
 *   <li>{@code Capability} lists the parts of the direct path, which {@code Probe} checks against
 *       this Spark.
 *   <li>{@code JavaExpression} is the base of our expressions, and {@code JavaExec} of our
 *       operators.
 *   <li>{@code Nodes} makes and opens Catalyst's nodes, and {@code Trees} searches and rewrites
 *       them.
 *   <li>{@code Subclass} writes at run time the classes that javac cannot.
 * </ul>
 */
package io.sparkudf.internal.catalyst.compat;
