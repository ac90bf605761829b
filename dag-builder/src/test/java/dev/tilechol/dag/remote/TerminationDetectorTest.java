package dev.tilechol.dag.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TerminationDetectorTest {
  private final TerminationDetector<Object> termination = new TerminationDetector<>(2);

  private Message.End<Object> report(
      int rank, long sequence, String unfinished, long received, long sentToOther) {
    List<Long> sent = rank == 0 ? List.of(0L, sentToOther) : List.of(sentToOther, 0L);
    return termination.report(rank, new Message.Idle<>(sequence, unfinished, received, sent));
  }

  @Test
  void theRunEndsWhenTheLastRankIsDone() {
    assertThat(report(0, 1, "", 0, 1)).isNull();
    assertThat(report(1, 5, "", 2, 1)).isEqualTo(new Message.End<>(""));
  }

  @Test
  void idleRanksAreStuckOnlyOnceNothingIsInFlight() {
    assertThat(report(0, 1, "", 0, 1)).isNull();
    assertThat(report(1, 0, "waits", 0, 0)).isNull();
    assertThat(report(1, 1, "waits", 1, 0)).isEqualTo(new Message.End<>("waits"));
  }

  @Test
  void countsThatAgreeOnlyInTotalProveNothing() {
    // Rank 0 woke after its report and sent what rank 1 has had; rank 1's answer is in flight.
    assertThat(report(0, 0, "waits", 0, 0)).isNull();
    assertThat(report(1, 3, "waits", 1, 1)).isNull();
  }

  @Test
  void aReportThatWasOvertakenIsIgnored() {
    assertThat(report(1, 7, "", 1, 0)).isNull();
    assertThat(report(1, 0, "waits", 0, 0)).isNull();
    assertThat(report(0, 1, "", 0, 1)).isEqualTo(new Message.End<>(""));
  }
}
