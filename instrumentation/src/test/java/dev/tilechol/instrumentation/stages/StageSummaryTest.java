package dev.tilechol.instrumentation.stages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.instrumentation.api.Stage;
import java.util.List;
import org.junit.jupiter.api.Test;

class StageSummaryTest {
  private static String of(double factoring, int count, double kriging) {
    return StageSummary.sentence(
        List.of(
            new Stage("reading", 0.5, 1),
            new Stage("factoring", factoring, count),
            new Stage("kriging", kriging, 1)));
  }

  @Test
  void theSentenceNamesWhatTookTheTime() {
    assertThat(of(0.5, 1, 0.5)).isEqualTo("Took 1.5 s.");
    assertThat(of(2, 1, 7.5))
        .isEqualTo("Took 10 s, mostly in kriging (7.5 s), then factoring (2 s).");
    assertThat(of(19, 87, 0.5)).isEqualTo("Took 20 s, mostly in 87 factorizations (19 s).");
    assertThat(of(2, 1, 1.9)).startsWith("Took 4.4 s, longest in factoring");
  }
}
