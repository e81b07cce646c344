package io.sparkudf.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.bind.JavaConstants;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.Signature;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ResourceTest {
  private static final Body BODY =
      new Body() {
        private static final long serialVersionUID = 1L;

        @Override
        protected Signature describe() {
          throw new UnsupportedOperationException();
        }
      };
  private static final Callee CALLEE =
      new Callee(
          new SqlFunction("f", Collections.singletonList(BODY), false),
          BODY,
          JavaConstants.NONE,
          null);

  private final AtomicInteger closes = new AtomicInteger();
  private final Resource resource =
      new Resource(CALLEE, null, new Object(), closes::incrementAndGet);

  @Test
  void servesOneThreadAtATime() {
    assertThat(resource.enter(0)).isTrue();
    assertThat(resource.enter(0)).as("another thread, meanwhile").isFalse();
    assertThat(resource.enter(1)).as("the same thread again").isTrue();
    resource.leave();
    resource.leave();
    assertThat(resource.enter(0)).as("another thread, afterwards").isTrue();
  }

  @Test
  void isClosedOnceByItsLastUser() {
    resource.enter(0);
    resource.retire();
    assertThat(resource.enter(1)).isFalse();
    assertThat(closes).hasValue(0);
    resource.leave();
    resource.retire();
    assertThat(closes).hasValue(1);
  }
}
