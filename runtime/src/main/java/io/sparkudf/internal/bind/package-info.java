/**
 * From a name and its arguments to one bound call.
 *
 * <ul>
 *   <li>{@code Overloads} chooses the method, from a {@code Match} for each.
 *   <li>{@code ArgumentOrder} assigns positional and named arguments to parameters.
 *   <li>{@code JavaConstants} carries the constants that Java gives to a set-up.
 *   <li>{@code Binding} holds all that was decided.
 * </ul>
 */
package io.sparkudf.internal.bind;
