package dev.tilechol.comm.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tilechol.comm.endpoint.Link;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CostFitTest {
  private static final double HANDSHAKE = 8e-6;

  private static List<MessageTime> timings(CostModel truth, int... senders) {
    List<MessageTime> timings = new ArrayList<>();
    for (int bytes = 8; bytes <= 4 << 20; bytes *= 4) {
      boolean direct = bytes > 8192;
      for (int k : senders) {
        timings.add(
            new MessageTime(bytes, k, direct, seconds(truth, bytes, k) + (direct ? HANDSHAKE : 0)));
      }
    }
    return timings;
  }

  @Test
  void sendersShareTheHostsRateOnceTheyReachIt() {
    var model = new CostModel(1, 100, 300);
    assertThat(seconds(model, 600, 1)).isEqualTo(7);
    assertThat(seconds(model, 600, 3)).isEqualTo(7);
    assertThat(seconds(model, 600, 6)).isEqualTo(13);
    assertThat(model.behind(new Link(500_000_000, 50))).isEqualTo(new CostModel(1.5, 50, 300));
  }

  /** Saturations are tried in steps of 4%, which bounds the error of the rates. */
  @Test
  void theMaxRateFitFindsAHostsLimitAndPredictsWhatThePostalFitCannot() {
    List<MessageTime> timings = timings(new CostModel(4e-6, 2e9, 5e9), 1, 2, 4, 8);
    CostFit fit = CostFit.maxRate(timings);

    assertThat(fit.model().latencySeconds()).isCloseTo(4e-6, withinPercentage(1));
    assertThat(fit.handshakeSeconds()).isCloseTo(HANDSHAKE, withinPercentage(4));
    assertThat(fit.model().coreBytesPerSecond()).isCloseTo(2e9, withinPercentage(2));
    assertThat(fit.model().hostBytesPerSecond()).isCloseTo(5e9, withinPercentage(2));
    assertThat(fit.heldOutError()).isLessThan(0.02);
    assertThat(CostFit.postal(timings).heldOutError()).isGreaterThan(0.1);
  }

  @Test
  void sendersThatDoNotSlowEachOtherShowNoLimit() {
    var truth = new CostModel(4e-6, 2e9, Double.POSITIVE_INFINITY);
    for (List<MessageTime> timings : List.of(timings(truth, 1), timings(truth, 1, 2, 4))) {
      assertThat(CostFit.maxRate(timings)).isEqualTo(CostFit.postal(timings));
      assertThat(CostFit.postal(timings).model().coreBytesPerSecond())
          .isCloseTo(2e9, withinPercentage(1e-6));
    }
  }

  @Test
  void aHeldOutPointDoesNotHelpItsOwnPrediction() {
    var timings =
        List.of(
            new MessageTime(1, 1, false, 1),
            new MessageTime(2, 1, false, 2),
            new MessageTime(4, 1, false, 4),
            new MessageTime(8, 1, false, 80));
    // The first three predict 8 for the last, whatever the other three errors are.
    assertThat(CostFit.postal(timings).heldOutError()).isGreaterThanOrEqualTo(0.9 / 4);
  }

  private static double seconds(CostModel model, long bytes, int senders) {
    return model.latencySeconds() + (double) bytes / model.bytesPerSecond(senders);
  }
}
