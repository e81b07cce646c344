package io.sparkudf.processor.check;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Udf;
import java.util.List;

/**
 * What tells a function from the others of its name.
 *
 * @param shapes those of its constants and columns, as SQL sees them
 * @param erasure that of its constants, as Java sees them
 */
record Overload(Udf udf, List<String> shapes, List<TypeName> constants, String erasure) {
  static Overload of(Udf udf) {
    List<TypeName> constants = udf.constantTypes();
    return new Overload(
        udf,
        udf.parameters().stream().map(parameter -> parameter.type().shape()).toList(),
        constants,
        Helper.erasure("", constants));
  }

  /** Reports on this function if it cannot stand beside an earlier one. */
  boolean differsFrom(Overload other) {
    String noun = udf.kind().noun();
    if (!noun.equals(other.udf.kind().noun())) {
      udf.origin().report(Message.MIXED_OVERLOADS, noun, other, other.udf.kind().noun());
      return false;
    }
    if (udf.varargs() == other.udf.varargs() && shapes.equals(other.shapes)) {
      udf.origin().report(Message.AMBIGUOUS_OVERLOAD, other);
      return false;
    }
    if (erasure.equals(other.erasure) && !constants.equals(other.constants)) {
      udf.origin().report(Message.HELPER_CLASH, JavaNames.lowerCamel(udf.options().name()), other);
      return false;
    }
    return true;
  }

  @Override
  public String toString() {
    return udf.declaredColumns().stream()
        .map(column -> JavaNames.word(column.type().javaType()))
        .collect(
            joining(
                ", ",
                (udf.kind() instanceof AggregateKind ? udf.member() + "." : "")
                    + udf.methodName()
                    + "(",
                ")"));
  }
}
