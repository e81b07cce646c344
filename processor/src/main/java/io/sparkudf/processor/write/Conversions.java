package io.sparkudf.processor.write;

import io.sparkudf.processor.model.Helper;
import java.util.List;

/** The writers of the code for types, which all the functions of one companion share. */
record Conversions(
    SharedMethods methods,
    TypeDescriptions descriptions,
    NullRule nullRule,
    Reads reads,
    Writes writes) {
  static Conversions create(List<Helper> helpers) {
    SharedMethods methods = new SharedMethods(helpers);
    return new Conversions(
        methods,
        new TypeDescriptions(methods),
        new NullRule(methods),
        new Reads(methods),
        new Writes(methods));
  }
}
