package dev.tilechol.comm.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tilechol.comm.transport.SharedMemoryWindow;
import java.lang.foreign.Arena;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PeerWakeupsTest {
  private final SharedMemoryWindow window =
      new SharedMemoryWindow(
          Map.of(
              0, Arena.ofAuto().allocate(PeerWakeups.BYTES, Long.BYTES),
              1, Arena.ofAuto().allocate(PeerWakeups.BYTES, Long.BYTES)));

  @Test
  void wakeupsAreMutedOnlyWhileEveryRankAllowsDelay() {
    PeerWakeups first = signals(0, 2);
    PeerWakeups second = signals(1, 2);
    first.allowDelay(true);
    first.allowDelay(true);
    first.announceFrame(1, false);
    assertThat(answer(1)).isTrue();

    second.allowDelay(true);
    first.announceFrame(1, false);
    first.wake();
    assertThat(answer(0)).isFalse();
    assertThat(answer(1)).isFalse();
    assertThat(second.announcedFrames()).isEqualTo(2);

    first.announceFrame(1, true);
    assertThat(answer(1)).isTrue();
  }

  @Test
  void theRankThatEndsTheSilenceRingsForAll() {
    PeerWakeups second = signals(1, 2);
    signals(0, 2).allowDelay(true);
    second.allowDelay(true);
    second.allowDelay(false);
    assertThat(answer(0)).isTrue();
    assertThat(answer(1)).isTrue();
  }

  @Test
  void aJobOnSeveralHostsIsNeverSilent() {
    PeerWakeups first = signals(0, 3);
    first.allowDelay(true);
    signals(1, 3).allowDelay(true);
    first.announceFrame(1, false);
    assertThat(answer(1)).isTrue();
  }

  private PeerWakeups signals(int rank, int ranks) {
    Optional<PeerWakeups> signals = PeerWakeups.in(window, rank, ranks);
    assumeTrue(signals.isPresent(), "wake-ups need Linux");
    return signals.orElseThrow();
  }

  /** Whether the rank's signal has rung since the last call. */
  private boolean answer(int rank) {
    boolean rung = window.partOf(rank).get(JAVA_INT, 0) != 0;
    signals(rank, 2).sleep(0);
    return rung;
  }
}
