package io.sparkudf.internal.state;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.ValueType;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type variables of an aggregate's class, with the SQL types that they have in one call. */
final class Variables {
  private final Binding binding;
  private final List<ValueType> variables;
  private final Function<ValueType, Codec> codecs;

  Variables(Binding binding, Function<ValueType, Codec> codecs) {
    this.binding = binding;
    this.variables = of(binding);
    this.codecs = codecs;
  }

  /** Returns the variables in the order of their declaration. */
  private static List<ValueType> of(Binding binding) {
    Signature signature = binding.callee().signature();
    List<ValueType> found = new ArrayList<>();
    for (TypeVariable<?> declared : signature.owner().getTypeParameters()) {
      signature.columns().stream()
          .flatMap(column -> within(column.type()))
          .filter(type -> declared.getName().equals(type.name()))
          .findFirst()
          .ifPresent(found::add);
    }
    return found;
  }

  private static Stream<ValueType> within(ValueType type) {
    return type.shape() == ValueType.Shape.VARIABLE
        ? Stream.of(type)
        : type.members().stream().flatMap(member -> within(member.type()));
  }

  static String typesIn(Binding binding) {
    return of(binding).stream()
        .map(variable -> binding.variables().typeOf(variable).catalogString())
        .collect(joining(";"));
  }

  /** The form of their values: a variable's position, and then what its codec writes. */
  Form form() {
    List<Codec> all = variables.stream().map(codecs).collect(toList());
    return new Form(VariableValue.class) {
      @Override
      void write(Object value, GraphWriter out) {
        for (int i = 0; i < all.size(); i++) {
          if (((VariableValue) value).isOf(binding.variables().typeOf(variables.get(i)))) {
            out.sink.unsigned(i);
            all.get(i).write(value, out.sink);
            return;
          }
        }
        throw new Unstorable(
            "holds a value of a method's type variable. Declare the variable on the class");
      }

      @Override
      Object read(GraphReader in, @Nullable Object reusable) {
        return all.get(in.source.size()).read(in.source);
      }

      @Override
      boolean hasOnlyValues() {
        return true;
      }
    };
  }
}
