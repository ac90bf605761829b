package dev.tilechol.comm.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import org.junit.jupiter.api.Test;

class TuningCodecTest {
  @Test
  void everyChoiceReachesTheOtherRanks() {
    var sums = new Tuning.Sums(Reduction.DOUBLING, 77, Reduction.STAR);
    var tuning = new Tuning(false, true, 5000, 33, sums, new Link(12, 3e8));
    assertThat(TuningCodec.decode(TuningCodec.encode(tuning))).isEqualTo(tuning);
  }
}
