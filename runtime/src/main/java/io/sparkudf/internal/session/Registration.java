package io.sparkudf.internal.session;

import io.sparkudf.internal.UdfProvider;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Signature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Turns methods into SQL names. */
public final class Registration {
  public static final String TRY = "try_";

  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_]*");

  private Registration() {}

  public static String requireCallable(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "SQL cannot call \""
              + name
              + "\". A name, with its prefix, is made of letters, digits and"
              + " underscores, and does not start with a digit.");
    }
    return name;
  }

  public static List<SqlFunction> functionsOf(
      Supplier<List<UdfProvider>> providers, String prefix) {
    List<SqlFunction> functions = new ArrayList<>();
    try {
      providers.get().forEach(provider -> functions.addAll(functionsOf(provider, prefix)));
    } catch (NoClassDefFoundError | IncompatibleClassChangeError | ServiceConfigurationError e) {
      throw new IllegalStateException(
          "The generated functions do not match the classes on the class path ("
              + e
              + "). Rebuild the project from clean, and check that all its jars are there.",
          e);
    }
    return functions;
  }

  private static List<SqlFunction> functionsOf(UdfProvider provider, String prefix) {
    Providers.initialiseCompanionOf(provider);
    Map<String, List<Body>> plain = new LinkedHashMap<>();
    Map<String, List<Body>> tried = new LinkedHashMap<>();
    for (Body method : provider.bodies()) {
      Signature signature = method.signature();
      List<String> names = new ArrayList<>(signature.aliases());
      names.add(0, signature.name());
      for (String name : names) {
        plain.computeIfAbsent(name, key -> new ArrayList<>()).add(method);
        if (signature.hasTryVariant()) {
          tried.computeIfAbsent(TRY + name, key -> new ArrayList<>()).add(method);
        }
      }
    }
    List<SqlFunction> functions = new ArrayList<>();
    plain.forEach(
        (name, methods) ->
            functions.add(new SqlFunction(requireCallable(prefix + name), methods, false)));
    tried.forEach((name, methods) -> functions.add(new SqlFunction(prefix + name, methods, true)));
    return functions;
  }
}
