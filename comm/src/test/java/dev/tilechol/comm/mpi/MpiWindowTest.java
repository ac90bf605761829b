package dev.tilechol.comm.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MpiWindowTest {
  @ParameterizedTest
  @CsvSource({
    "16, 1000, 2, 16",
    "16, 64, 4, 4",
    "16, 64, 17, 0",
    "16, 1000, 1, 0",
    "0, 1000, 2, 0"
  })
  void aWindowTakesAtMostAQuarterOfTheFreeRoom(long wanted, long free, int ranks, long mebibytes) {
    assertThat(MpiWindow.partBytes(wanted << 20, free << 20, ranks)).isEqualTo(mebibytes << 20);
  }
}
