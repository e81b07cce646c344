package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Calls;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One runtime jar and one build of the user's code, both made against 3.5, on other releases. */
class SparkVersionsIT {
  @ParameterizedTest
  @ValueSource(strings = {"3.5.0", "4.0.5", "4.1.4", "4.2.1"})
  void everyKindOfCallTakesTheDirectPath(String version) throws Exception {
    Outcome outcome =
        SparkJvm.local(Machine.workFolder("spark-" + version), version).withApp().run(Calls.class);

    assertThat(outcome.report()).containsEntry("spark", version);
    assertThat(outcome.warnings()).isEmpty();
    Expected.assertCalls(outcome.report(), "direct", "direct");
  }
}
