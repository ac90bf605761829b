package dev.tilechol.dag.tracing;

import static dev.tilechol.dag.tracing.ThreadTime.TRUSTED_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThreadTimeTest {
  private long cpu;
  private long wall = 7_000;
  private int readings;
  private final ThreadTime time = new ThreadTime(this::read, () -> wall);

  private long read() {
    readings++;
    return cpu;
  }

  private ThreadTime.Lap lapAfter(long working, long offTheCore) {
    cpu += working;
    wall += working + offTheCore;
    return time.lap();
  }

  @Test
  void shortStretchesAreTimedWithFewReadings() {
    for (int i = 0; i < 100; i++) {
      assertThat(lapAfter(TRUSTED_NANOS / 10, 0).cpuNanos()).isEqualTo(TRUSTED_NANOS / 10);
    }
    assertThat(readings).isEqualTo(1 + 10);
  }

  @Test
  void aStretchThatLosesItsCoreIsNotTakenForALongOne() {
    lapAfter(500, 0);
    assertThat(lapAfter(1_000, 3_000_000)).isEqualTo(new ThreadTime.Lap(1_000, 3_001_000));
  }

  @Test
  void briefLossesOfTheCoreDoNotAddUp() {
    long total = 0;
    for (int i = 0; i < 1_000; i++) {
      long nanos = lapAfter(10_000, 20_000).cpuNanos();
      assertThat(nanos).isNotNegative();
      total += nanos;
    }
    assertThat(total).isBetween(cpu, cpu + TRUSTED_NANOS);
  }
}
