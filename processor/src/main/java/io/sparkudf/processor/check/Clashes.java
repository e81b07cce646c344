package io.sparkudf.processor.check;

import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Finds the functions that collide with others, in SQL or in Java, in one class or across classes.
 */
public final class Clashes {
  /** Who has a name; {@code function} is the spelling of the name that its overloads share. */
  private record Claim(ClassName owner, String function, String spelling) {
    @Override
    public String toString() {
      return function + " in " + owner.simpleName();
    }
  }

  /** Methods without parameters that every class has. */
  private static final Set<String> OF_OBJECT =
      Set.of(
          "clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

  private final Map<String, Claim> sqlNames = new HashMap<>();
  private final Map<String, Claim> javaNames = new HashMap<>();
  private final Map<String, String> classNames = new HashMap<>();

  /** Returns a class without the helpers that clash with an earlier class, which are reported. */
  public Companion admit(Companion companion, Function<String, Origin> originOfMember) {
    Map<String, Origin> free = new HashMap<>();
    List<Companion.Function> functions = new ArrayList<>();
    for (Companion.Function function : companion.functions()) {
      Origin origin = originOfMember.apply(function.member());
      if (function.sqlNames().stream()
          .allMatch(
              name -> claimSql(new Claim(companion.owner(), function.name(), name), origin))) {
        functions.add(function);
        function.sqlNames().forEach(name -> free.putIfAbsent(name, origin));
      }
    }
    List<Helper> helpers = new ArrayList<>();
    for (Helper helper : companion.helpers()) {
      Origin origin = free.get(helper.sqlName());
      if (origin != null
          && claimJava(helper.name(), new Claim(companion.owner(), helper.sqlName(), ""), origin)) {
        helpers.add(helper);
      }
    }
    Set<String> admitted = helpers.stream().map(Helper::sqlName).collect(toSet());
    return new Companion(
        companion.owner(),
        functions,
        helpers,
        companion.python().stream().filter(each -> admitted.contains(each.sqlName())).toList(),
        companion.statements());
  }

  /** Returns those of one class's functions that clash with nothing; the others are reported. */
  public List<Udf> admit(ClassName owner, List<Udf> udfs) {
    Map<String, List<Overload>> byName = new HashMap<>();
    List<Udf> admitted = new ArrayList<>();
    for (Udf udf : udfs) {
      Overload overload = Overload.of(udf);
      List<Overload> overloads =
          byName.computeIfAbsent(udf.options().name(), name -> new ArrayList<>());
      if (claimNames(owner, udf)
          && overloads.stream().allMatch(other -> overload.differsFrom(other))) {
        overloads.add(overload);
        admitted.add(udf);
      }
    }
    return admitted;
  }

  private boolean claimNames(ClassName owner, Udf udf) {
    String function = udf.options().name();
    return udf.sqlNames().stream()
            .allMatch(name -> claimSql(new Claim(owner, function, name), udf.origin()))
        && HelperPlan.of(List.of(udf)).stream()
            .map(HelperPlan::helper)
            .allMatch(helper -> claimHelper(helper, owner, udf) && claimClass(helper, udf));
  }

  private boolean claimHelper(Helper helper, ClassName owner, Udf udf) {
    boolean ofObject = OF_OBJECT.contains(helper.name()) && helper.arguments().isEmpty();
    if (ofObject || helper.name().equals("registerAll")) {
      udf.origin()
          .report(Message.HELPER_CLASH, helper.name(), ofObject ? "Object" : "the registry");
      return false;
    }
    return claimJava(helper.name(), new Claim(owner, helper.sqlName(), ""), udf.origin());
  }

  /** A metastore holds the name of a function's class, so neither of two can give way. */
  private boolean claimClass(Helper helper, Udf udf) {
    String name = JavaNames.upperCamel(helper.sqlName());
    String first = classNames.computeIfAbsent(name.toLowerCase(Locale.ROOT), unclaimed -> name);
    if (!first.equals(name)) {
      udf.origin().report(Message.FUNCTION_CLASS_CLASH, first, name);
    }
    return first.equals(name);
  }

  private boolean claimSql(Claim claim, Origin origin) {
    return claim(
        sqlNames,
        claim.spelling().toLowerCase(Locale.ROOT),
        claim,
        other -> origin.report(Message.NAME_CLASH, claim.spelling(), other));
  }

  private boolean claimJava(String name, Claim claim, Origin origin) {
    return claim(javaNames, name, claim, other -> origin.report(Message.HELPER_CLASH, name, other));
  }

  private static boolean claim(
      Map<String, Claim> claims, String key, Claim claim, Consumer<Claim> onClash) {
    Claim first = claims.computeIfAbsent(key, unclaimed -> claim);
    if (!first.equals(claim)) {
      onClash.accept(first);
    }
    return first.equals(claim);
  }
}
