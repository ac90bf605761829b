package dev.tilechol.instrumentation.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tilechol.instrumentation.api.Stage;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class StageTimerTest {
  private final AtomicLong now = new AtomicLong(5_000_000_000L);
  private final StageTimer timer = new StageTimer(now::get);

  private long pass(int seconds) {
    return now.addAndGet(seconds * 1_000_000_000L);
  }

  @Test
  void eachMomentGoesToTheInnermostStage() {
    pass(1);
    timer.startedAt(3_000_000_000L);
    timer.begin(StageKind.READING);
    pass(4);
    for (int attempt = 0; attempt < 2; attempt++) {
      timer.during(
          StageKind.CHECKING,
          () -> pass(1) + timer.during(StageKind.FACTORING, () -> pass(10)) + pass(2));
      pass(1);
    }
    assertThat(timer.stages())
        .containsExactly(
            new Stage("starting", 3, 1),
            new Stage("reading", 4, 1),
            new Stage("factoring", 20, 2),
            new Stage("checking", 6, 2),
            new Stage("other", 2, 0));
  }

  @Test
  void aFailureEndsItsStage() {
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                timer.during(
                    StageKind.KRIGING,
                    () -> {
                      pass(2);
                      throw new IllegalStateException();
                    }));
    pass(7);
    assertThat(timer.seconds(StageKind.KRIGING)).isEqualTo(2);
  }
}
