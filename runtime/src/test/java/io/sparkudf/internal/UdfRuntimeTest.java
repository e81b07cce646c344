package io.sparkudf.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.call.UdfMethod;
import io.sparkudf.internal.conversion.Conversions;
import io.sparkudf.internal.conversion.Values;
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

  @Test
  void soDoesAWrapperThatIsUsedAlone() {
    assertThatThrownBy(() -> FunctionRef.of(new OldCompanion.Answer()).forWrapper())
        .isInstanceOf(LinkageError.class)
        .hasMessageContaining("sparkudf-processor 0.0.1");
  }

  private static final class OldCompanion {
    static {
      UdfRuntime.requireVersion("0.0.1", OldCompanion.class);
    }

    private static final class Answer extends UdfMethod {
      @Override
      protected Signature describe() {
        return new Signature(OldCompanion.class, "answer", Conversions.INT);
      }

      @Override
      public Object call(Object target, Values in) {
        return in.result(42);
      }
    }
  }
}
