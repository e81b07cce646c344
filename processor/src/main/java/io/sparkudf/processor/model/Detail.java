package io.sparkudf.processor.model;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What generated code must know about a type of one {@link Form}, besides its parts. */
public sealed interface Detail
    permits Detail.Decimal,
        Detail.UserDefined,
        Detail.Bounds,
        Detail.Adapter,
        Detail.Implementation,
        Struct {
  /** The values of {@code @SqlDecimal}. */
  record Decimal(int precision, int scale) implements Detail {}

  /** The expression makes Spark's {@code UserDefinedType} for the class. */
  record UserDefined(CodeBlock newInstance) implements Detail {}

  /** The bounds keep apart two type variables of one name, which JavaPoet holds to be equal. */
  record Bounds(List<TypeName> types) implements Detail {}

  /**
   * The expressions apply an adapter to a variable {@code value}.
   *
   * @param call converts in the direction in which the type is used
   * @param reverseCall converts an argument back, if it has an adapter for that
   */
  record Adapter(CodeBlock call, @Nullable CodeBlock reverseCall) implements Detail {}

  /**
   * The class that holds the elements of a collection or a map that is an argument.
   *
   * @param newInstance makes an empty one, and may use a variable {@code size}
   * @param refusesNulls whether a NULL element, or a NULL value of a map, must fail the row
   */
  record Implementation(String simpleName, CodeBlock newInstance, boolean refusesNulls)
      implements Detail {}
}
