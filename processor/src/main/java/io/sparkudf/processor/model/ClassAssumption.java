package io.sparkudf.processor.model;

import java.util.List;

/**
 * A fact about a class that shaped generated code, as a call of the runtime's {@code ClassCheck}.
 *
 * @param className a binary name
 * @param arguments strings and integers
 */
public record ClassAssumption(String className, String check, List<?> arguments) {}
