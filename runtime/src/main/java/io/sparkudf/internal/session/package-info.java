/**
 * Registration, the extension, and the choice of a path.
 *
 * <ul>
 *   <li>{@code Dispatcher} chooses the direct path or the portable one.
 *   <li>{@code Registration} turns methods into SQL names, and {@code Clashes} settles their
 *       clashes.
 *   <li>{@code FunctionKind} says how each kind of function enters a session.
 *   <li>{@code DirectRules} installs every optimiser rule and planner strategy.
 *   <li>{@code Extension} puts every function on the class path into every session.
 * </ul>
 */
package io.sparkudf.internal.session;
