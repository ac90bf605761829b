package dev.tilechol.comm.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.RankRunner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SynchronizedClockTest {
  private static final long TICK_NANOS = 1000;
  private static final long RUN_NANOS = 100_000_000_000L;

  /** True time moves one tick whenever any rank reads its clock. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void offsetAndDriftAreFoundWithinTheStatedError(int size) throws InterruptedException {
    var truth = new AtomicLong();
    RankRunner.run(
        Job.stressed(size, 2),
        endpoint -> {
          int rank = endpoint.rank();
          LongUnaryOperator skewed = t -> t + rank * 250_000_000L + Math.round(t * rank * 100e-6);
          var clock =
              new SynchronizedClock(
                  endpoint, () -> skewed.applyAsLong(truth.addAndGet(TICK_NANOS)));
          clock.synchronize();
          endpoint.collectives().barrier();
          long start = truth.get();
          endpoint.collectives().barrier();
          if (rank == 0) {
            truth.addAndGet(RUN_NANOS);
          }
          endpoint.collectives().barrier();
          ClockFit fit = clock.synchronize();

          assertThat(fit.errorNanos()).isLessThan(100 * TICK_NANOS);
          for (long t = start; t <= start + RUN_NANOS; t += RUN_NANOS / 10) {
            assertThat(fit.toGlobal(skewed.applyAsLong(t))).isCloseTo(t, within(fit.errorNanos()));
          }
        });
  }

  @Test
  void aChangeWithinTheErrorIsNotTakenForDrift() {
    ClockFit fit = new ClockFit(0, 1000, 0, 300).through(new ClockFit(5000, 1400, 0, 300));
    assertThat(fit.drift()).isZero();
    assertThat(fit.offsetNanos() - fit.errorNanos()).isLessThanOrEqualTo(1000 - 300);
    assertThat(fit.offsetNanos() + fit.errorNanos()).isGreaterThanOrEqualTo(1400 + 300);
  }
}
