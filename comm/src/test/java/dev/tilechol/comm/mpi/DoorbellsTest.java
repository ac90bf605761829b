package dev.tilechol.comm.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tilechol.comm.transport.Window;
import java.lang.foreign.Arena;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DoorbellsTest {
  private final Window window =
      new Window(
          Map.of(
              0, Arena.ofAuto().allocate(Doorbells.BYTES, Long.BYTES),
              1, Arena.ofAuto().allocate(Doorbells.BYTES, Long.BYTES)));

  @Test
  void bellsAreSilentOnlyWhileEveryRankAllowsDelay() {
    Doorbells first = bells(0, 2);
    Doorbells second = bells(1, 2);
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
    Doorbells second = bells(1, 2);
    bells(0, 2).allowDelay(true);
    second.allowDelay(true);
    second.allowDelay(false);
    assertThat(answer(0)).isTrue();
    assertThat(answer(1)).isTrue();
  }

  @Test
  void aJobOnSeveralHostsIsNeverSilent() {
    Doorbells first = bells(0, 3);
    first.allowDelay(true);
    bells(1, 3).allowDelay(true);
    first.announceFrame(1, false);
    assertThat(answer(1)).isTrue();
  }

  private Doorbells bells(int rank, int ranks) {
    Optional<Doorbells> bells = Doorbells.in(window, rank, ranks);
    assumeTrue(bells.isPresent(), "doorbells need Linux");
    return bells.orElseThrow();
  }

  /** Whether the rank's bell has rung since the last call. */
  private boolean answer(int rank) {
    boolean rung = window.partOf(rank).get(JAVA_INT, 0) != 0;
    bells(rank, 2).sleep(0);
    return rung;
  }
}
