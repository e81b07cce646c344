package io.sparkudf.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Set;

/** What the registry needs to know of one annotated class's generated companion. */
public record Companion(ClassName owner, Set<String> sqlNames, List<Helper> helpers) {
  public static final String PROVIDER = "ServiceProvider";

  /** {@code PeopleUdfs} for {@code People}, and {@code Outer_InnerUdfs} for a nested class. */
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
