package io.sparkudf.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;

/**
 * What the registry needs to know of one annotated class's generated companion.
 *
 * @param statements its part of {@code create-functions.sql}
 */
public record Companion(
    ClassName owner,
    List<Function> functions,
    List<Helper> helpers,
    List<PythonFunction> python,
    String statements) {
  public static final String PROVIDER = "ServiceProvider";

  /**
   * One overload of a function.
   *
   * @param sqlNames all the names that SQL calls it by, its own first
   * @param member the name of its method or its aggregate's class, for errors
   */
  public record Function(List<String> sqlNames, String member) {
    public static Function of(Udf udf) {
      return new Function(udf.sqlNames(), udf.member());
    }

    public String name() {
      return sqlNames.get(0);
    }
  }

  /**
   * Returns {@code PeopleUdfs} for {@code People}, and {@code Outer_InnerUdfs} for a nested class.
   */
  public static ClassName nameFor(ClassName owner) {
    return ClassName.get(owner.packageName(), String.join("_", owner.simpleNames()) + "Udfs");
  }

  public ClassName name() {
    return nameFor(owner);
  }

  public ClassName provider() {
    return name().nestedClass(PROVIDER);
  }
}
