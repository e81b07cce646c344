/**
 * The operator that makes the calls of batched and concurrent functions ahead of their rows.
 *
 * <ul>
 *   <li>{@code BatchStrategy} decides where a {@code BatchCallsExec} goes, after {@code
 *       ProjectCalls} has moved calls.
 *   <li>{@code BatchPlanBuilder} compiles its expressions to a {@code BatchPlan} of cells and
 *       steps.
 *   <li>{@code ChildEvaluation} knows on which rows an expression evaluates each child.
 *   <li>{@code ReadAhead} holds {@code BufferedRow}s while a {@code Batcher} gathers their calls.
 *   <li>{@code BatchInvoker} submits a batch, and splits one that has a bad row.
 * </ul>
 */
package io.sparkudf.internal.catalyst.batches;
