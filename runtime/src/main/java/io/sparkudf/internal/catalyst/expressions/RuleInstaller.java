package io.sparkudf.internal.catalyst.expressions;

/**
 * Adds our optimiser rules to each session that analyses a helper's column. A column belongs to no
 * session, and Spark has no hook for this. But each of its analysers ends by calling {@code
 * checkInputDataTypes} in the session that will optimise the query, so {@link WrittenCall} runs the
 * installer there.
 */
public interface RuleInstaller {
  /** Does nothing in a session that has the rules already. */
  void installInCurrentSession();
}
