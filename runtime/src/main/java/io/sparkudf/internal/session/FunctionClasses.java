package io.sparkudf.internal.session;

import io.sparkudf.internal.FunctionClass;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.catalog.CatalogHook;
import io.sparkudf.internal.catalyst.compat.Capability;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Makes the calls of functions whose generated classes {@code CREATE FUNCTION} has named. */
final class FunctionClasses {
  private FunctionClasses() {}

  static void serve(SparkSession spark) {
    CatalogHook.installFrom(spark, FunctionClasses::call);
  }

  static void serve(SparkSessionExtensions extensions) {
    if (Capability.CATALOG.isPresent()) {
      CatalogHook.installInEachSession(extensions, FunctionClasses::call);
    }
  }

  private static Optional<Expression> call(String name, Class<?> type, List<Expression> arguments) {
    FunctionClass marker = type.getAnnotation(FunctionClass.class);
    if (marker == null) {
      return Optional.empty();
    }
    SqlFunction function = functionOf(type, marker, name).named(name);
    DirectRules.installInCurrentSession();
    FunctionKind kind = FunctionKind.of(function);
    return Optional.of(
        kind.capability().isPresent()
            ? kind.directCall(function, arguments)
            : kind.refusedCall(function, arguments, Dispatcher.NO_CREATE_FUNCTION));
  }

  /** An alias shares the class of its function, but may have only some of its overloads. */
  private static SqlFunction functionOf(Class<?> type, FunctionClass marker, String qualifiedName) {
    List<SqlFunction> all =
        Registration.functionsOf(() -> Collections.singletonList(Providers.beside(type)), "");
    SqlFunction marked =
        all.stream()
            .filter(each -> each.name().equals(marker.value()))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        type.getName()
                            + " is left from an earlier build. Rebuild its jar from clean."));
    String name = qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
    return all.stream()
        .filter(each -> each.name().equalsIgnoreCase(name))
        .filter(each -> each.isNullOnFailure() == marked.isNullOnFailure())
        .filter(each -> marked.overloads().containsAll(each.overloads()))
        .findFirst()
        .orElse(marked);
  }
}
