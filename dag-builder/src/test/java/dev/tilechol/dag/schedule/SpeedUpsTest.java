package dev.tilechol.dag.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tilechol.dag.schedule.SpeedUps.Curve;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpeedUpsTest {
  private static final long SMALL = 1_000_000;
  private static final long LARGE = 100_000_000;

  private final SpeedUps measured =
      new SpeedUps(
          List.of(
              new Curve(SMALL, List.of(1.0, 0.8, 0.7, 0.7, 0.6, 0.6)),
              new Curve(LARGE, List.of(1.0, 1.9, 1.7, 3.4, 3.5, 2.9))));

  @Test
  void aStepGetsTheFewestWorkersThatAreFastestOnACurveWithDips() {
    assertThat(measured.allot(LARGE, 6)).isEqualTo(4);
    assertThat(measured.allot(LARGE, 3)).isEqualTo(2);
    assertThat(measured.allot(LARGE, 64)).isEqualTo(4);
  }

  @Test
  void aStepThatLosesBySharingStaysOnOneWorker() {
    assertThat(measured.allot(LARGE - 1, 6)).isOne();
    assertThat(measured.allot(SMALL - 1, 6)).isOne();
  }

  @Test
  void pastTheEndOfARisingCurveTheRuleOfThumbHolds() {
    var fromTwoCores = new SpeedUps(List.of(new Curve(SMALL, List.of(1.0, 1.8))));
    assertThat(fromTwoCores.allot(LARGE, 16)).isEqualTo(16);
    assertThat(fromTwoCores.allot(SMALL, 16)).isEqualTo(2);
    assertThat(SpeedUps.UNMEASURED.allot(1000, 16)).isOne();
    assertThat(SpeedUps.alwaysGaining(100).allot(1000, 100)).isEqualTo(100);
  }

  @Test
  void curvesThatMeanNothingAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> new Curve(1, List.of(1.0, Double.NaN)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new SpeedUps(measured.curves().reversed()));
  }
}
