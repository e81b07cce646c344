/**
 * What running a bound call needs on either path.
 *
 * <ul>
 *   <li>{@code BodyInvoker} runs a scalar body on one row.
 *   <li>{@code Instances} opens and closes what a set-up makes, and {@code SharedInstances} shares
 *       it.
 *   <li>{@code ResultCache} remembers results.
 *   <li>{@code Workers} runs each {@code BatchRequest} of a batched or concurrent function.
 *   <li>{@code Failures} words an error, and {@code BadRows} decides whether a row is to blame.
 * </ul>
 */
package io.sparkudf.internal.exec;
