package io.sparkudf.processor.write;

import static io.sparkudf.processor.write.Condition.anyOf;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The NULL rule: there is no call if an argument is, or holds, a NULL where Java cannot take one.
 * Generated code tests that before it converts anything, so such a row runs no code of the user's
 * and raises no error. Only a null from an adapter shows later.
 */
final class NullRule {
  private static final int MOST_TESTED_SINGLY = 6;

  private final SharedMethods methods;

  NullRule(SharedMethods methods) {
    this.methods = methods;
  }

  /** Returns the condition under which the members of {@code in} prevent a call, if any can. */
  Optional<Condition> prevents(List<SqlType> members) {
    if (members.size() > MOST_TESTED_SINGLY
        && members.stream().allMatch(type -> type.refusesNull() && inside(type, 0).isEmpty())) {
      return Optional.of(Condition.of("in.hasNull()"));
    }
    List<List<Integer>> runs = SharedMethods.runsOf(members.size());
    if (runs.size() == 1) {
      return anyAmong(members, runs.get(0));
    }
    return anyOf(runs.stream().map(run -> anyAmong(members, run).map(this::inOwnMethod)));
  }

  private Optional<Condition> anyAmong(List<SqlType> members, List<Integer> positions) {
    return anyOf(positions.stream().map(i -> member(members.get(i), i)));
  }

  private Condition inOwnMethod(Condition test) {
    return Condition.of("$L(in)", methods.add("lacksAValue", method -> returning(method, test)));
  }

  /**
   * Returns the condition under which adapters have made a null that Java cannot take, if they can.
   */
  static Optional<Condition> preventsOnceRead(List<SqlType> types, IntFunction<String> value) {
    return anyOf(
        IntStream.range(0, types.size()).mapToObj(i -> madeNull(types.get(i), value.apply(i))));
  }

  private static Optional<Condition> madeNull(SqlType type, String value) {
    if (type.form() == Form.ARRAY && mayBecomeNull(type.part(0))) {
      return Optional.of(Condition.of("$T.asList($L).contains(null)", Arrays.class, value));
    }
    return mayBecomeNull(type) ? Optional.of(Condition.of("$L == null", value)) : Optional.empty();
  }

  private static boolean mayBecomeNull(SqlType type) {
    return type.form() == Form.ADAPTED && type.refusesNull();
  }

  private Optional<Condition> member(SqlType type, Object index) {
    Optional<Condition> inside = inside(type, index);
    return type.refusesNull()
        ? anyOf(Stream.of(Optional.of(Condition.of("in.isNull($L)", index)), inside))
        : inside.map(test -> Condition.of("!in.isNull($L)", index).and(test));
  }

  /** Returns the test of what a member that is not NULL holds. */
  private Optional<Condition> inside(SqlType type, Object index) {
    if (!holdsARefusal(type)) {
      return Optional.empty();
    }
    return switch (type.form()) {
      case STRUCT -> {
        List<SqlType> fields = type.children().toList();
        String name =
            methods.nameOf(
                "lacksAValueIn", type, method -> returning(method, prevents(fields).orElseThrow()));
        yield Optional.of(Condition.of("$L(in.getStruct($L))", name, index));
      }
      case MAP ->
          anyOf(
              Stream.of(
                  elements(type.part(0), "getKeys", index),
                  elements(type.part(1), "getValues", index)));
      case ARRAY, COLLECTION -> elements(type.part(0), "getArray", index);
      default -> inside(type.part(0), index);
    };
  }

  private Optional<Condition> elements(SqlType element, String getter, Object index) {
    CodeBlock cursor = CodeBlock.of("in.$L($L)", getter, index);
    if (!holdsARefusal(element)) {
      return element.refusesNull()
          ? Optional.of(Condition.of("$L.hasNull()", cursor))
          : Optional.empty();
    }
    String name =
        methods.nameOf(
            element.refusesNull() ? "lacksAValueInSome" : "lacksAValueInAny",
            element,
            method ->
                method
                    .returns(boolean.class)
                    .addParameter(Names.IN, "in")
                    .beginControlFlow("for (int i = 0; i < in.size(); i++)")
                    .addCode(member(element, "i").orElseThrow().then("return true"))
                    .endControlFlow()
                    .addStatement("return false"));
    return Optional.of(Condition.of("$L($L)", name, cursor));
  }

  /**
   * Returns whether something inside a type refuses NULL. The content of an optional is the value
   * itself.
   */
  private static boolean holdsARefusal(SqlType type) {
    boolean isContainer =
        type.form() == Form.ARRAY
            || type.form() == Form.COLLECTION
            || type.form() == Form.MAP
            || type.form() == Form.STRUCT;
    return type.children()
        .anyMatch(part -> (isContainer && part.refusesNull()) || holdsARefusal(part));
  }

  private static void returning(MethodSpec.Builder method, Condition test) {
    method
        .returns(boolean.class)
        .addParameter(Names.IN, "in")
        .addStatement("return $L", test.code());
  }
}
