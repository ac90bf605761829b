package dev.tilechol.comm.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.RankRunner;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HarmonizerTest {
  private static final long TICK_NANOS = 1000;
  private static final int STARTS = 3;

  /** True time moves one tick whenever any rank reads its clock; rank 0's clock is true. */
  @ParameterizedTest
  @ValueSource(ints = {2, 5})
  void allRanksGetOneInstantAndNoneLeavesBeforeIt(int size) throws InterruptedException {
    var truth = new AtomicLong();
    long[][] instants = new long[size][STARTS];
    RankRunner.run(
        Job.stressed(size, 3),
        endpoint -> {
          int rank = endpoint.rank();
          var clock =
              new Harmonizer(endpoint, () -> truth.addAndGet(TICK_NANOS) + rank * 250_000_000L);
          for (int i = 0; i < STARTS; i++) {
            instants[rank][i] = clock.start();
            assertThat(truth.get())
                .isGreaterThanOrEqualTo(instants[rank][i] - clock.fit().errorNanos());
          }
        });
    assertThat(instants[0]).isSorted().doesNotHaveDuplicates();
    assertThat(List.of(instants)).allSatisfy(own -> assertThat(own).isEqualTo(instants[0]));
  }

  @Test
  void aRankThatHearsTooLateSaysSoAndOldClocksAreMeasuredAgain() throws InterruptedException {
    var truth = new AtomicLong();
    var jump = new AtomicLong();
    RankRunner.run(
        Job.open(JobOptions.loopback(2)),
        endpoint -> {
          int rank = endpoint.rank();
          var clock =
              new Harmonizer(endpoint, () -> truth.addAndGet(TICK_NANOS) + rank * jump.get());
          clock.start();
          endpoint.collectives().barrier();
          jump.set(50_000_000);
          clock.start();
          assertThat(clock.missed()).isEqualTo(rank == 1);

          endpoint.collectives().barrier();
          truth.addAndGet(2_000_000_000);
          endpoint.collectives().barrier();
          clock.start();
          assertThat(clock.fit().offsetNanos())
              .isCloseTo(-rank * jump.get(), within(clock.fit().errorNanos() + 1));
        });
  }
}
