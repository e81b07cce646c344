package io.sparkudf.internal.state;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SinkTest {
  @Test
  void refusesMoreThanAGibibyteBeforeItAllocates() {
    Sink sink = new Sink();
    sink.unsigned(1);
    assertThatThrownBy(() -> sink.append(new Sink(), 0, 1 << 30))
        .isInstanceOf(Unstorable.class)
        .hasMessageContaining("more than 1 GiB");
  }
}
