package io.sparkudf.processor.model;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.internal.spi.PrimitiveAggregateBody;
import java.util.List;

/**
 * An aggregate's state. Its {@link Udf} is one {@code add} method, with the constructor as its
 * set-up. The runtime finds the fields by reflection, so this has only what it cannot find.
 *
 * @param primitives the fields, by name, if Spark can keep the state in its own buffer; else empty
 * @param format1 the fields, by name, if format 1 could hold them; else empty
 */
public record AggregateKind(
    List<Primitive> primitives, List<Adapter> adapters, List<Format1Field> format1)
    implements FunctionKind {
  public static final int MAX_PRIMITIVES = PrimitiveAggregateBody.MAX_FIELDS;

  /** A field of primitive state, which generated code may be able to name. */
  public record Primitive(String name, TypeName type, boolean isVisible) {}

  /** How the objects of a class in the state are converted. */
  public sealed interface Adapter {
    TypeName type();
  }

  /** Each of the two expressions applies an adapter to a variable {@code value}. */
  public record Methods(TypeName type, TypeName storedAs, CodeBlock toStored, CodeBlock fromStored)
      implements Adapter {}

  /** The expression makes Spark's {@code UserDefinedType}. */
  public record UserDefined(TypeName type, CodeBlock expression) implements Adapter {}

  @Override
  public String noun() {
    return "an aggregate function";
  }
}
