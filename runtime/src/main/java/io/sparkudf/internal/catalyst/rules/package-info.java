/**
 * Our optimiser rules. They run after all of Spark's, which would undo them.
 *
 * <ul>
 *   <li>{@code SessionRules} adds rules to a session, and lists those for scalar calls.
 *   <li>{@code TransformDownRule} is the base of those that rewrite operators.
 *   <li>{@code Conditions} knows what Spark does with a filter's conditions.
 *   <li>{@code CheckStateFields} compares a stream's structs with those of its checkpoint.
 * </ul>
 */
package io.sparkudf.internal.catalyst.rules;
