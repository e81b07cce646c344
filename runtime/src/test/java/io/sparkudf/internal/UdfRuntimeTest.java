package io.sparkudf.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class UdfRuntimeTest {
  @Test
  void knowsTheVersionInThePom() {
    assertThat(UdfRuntime.VERSION).isEqualTo(System.getProperty("project.version"));
  }

  @Test
  void refusesCodeFromAnotherProcessor() {
    assertThatThrownBy(() -> UdfRuntime.requireVersion("0.0.1", String.class))
        .isInstanceOf(LinkageError.class)
        .hasMessageContainingAll(
            "sparkudf-processor 0.0.1",
            "sparkudf-runtime " + UdfRuntime.VERSION,
            "Use one version");
  }
}
