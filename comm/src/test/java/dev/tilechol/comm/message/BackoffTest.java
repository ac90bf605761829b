package dev.tilechol.comm.message;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackoffTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itNeverSpinsBesideBusyWorkersAndPollsAQuietSecondAboutAThousandTimes(boolean transferring) {
    int polls = 0;
    for (long silence = 0; silence < 1_000_000_000; polls++) {
      long sleep = Backoff.sleepNanos(silence, false, transferring);
      assertThat(sleep).isBetween(1L, Backoff.MAX_SLEEP_NANOS);
      silence += sleep;
    }
    assertThat(polls).isBetween(1000, 1300);
  }
}
