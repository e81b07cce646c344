package io.sparkudf.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.BatchKind;
import io.sparkudf.processor.model.FunctionKind;
import io.sparkudf.processor.model.TableKind;
import io.sparkudf.processor.model.Udf;
import java.util.List;
import java.util.Map;

/** Chooses the writer for each kind of function. */
final class FunctionWriters {
  /** Writes the classes of one function. The first is its body, of the given name. */
  private interface Writer {
    List<TypeSpec> types(Udf udf, Conversions conversions, ClassName body, WrapperWriter wrappers);
  }

  private static final Map<Class<? extends FunctionKind>, Writer> WRITERS =
      Map.of(
          FunctionKind.Scalar.class, ScalarWriter::types,
          AggregateKind.class, AggregateWriter::types,
          BatchKind.class, BatchWriter::types,
          TableKind.class, TableWriter::types);

  private FunctionWriters() {}

  static List<TypeSpec> types(
      Udf udf, Conversions conversions, ClassName body, WrapperWriter wrappers) {
    return requireNonNull(WRITERS.get(udf.kind().getClass()))
        .types(udf, conversions, body, wrappers);
  }
}
