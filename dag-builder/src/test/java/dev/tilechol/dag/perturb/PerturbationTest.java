package dev.tilechol.dag.perturb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.instrumentation.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PerturbationTest {
  private static Perturbation of(String... specs) {
    return Perturbation.parse(List.of(specs));
  }

  @Test
  void linksChangeOnlyWithinTheirShare() {
    var base = new Link(2_000, 1e10);
    Perturbation faults =
        of("latency=5ms@0-0.5", "latency=1.5us@0.25-0.5", "bandwidth=20MB/s@0.5-1");
    assertThat(faults.link(base, 0)).isEqualTo(new Link(5_000_000, 1e10));
    assertThat(faults.link(base, 0.3)).isEqualTo(new Link(5_001_500, 1e10));
    assertThat(faults.link(base, 0.5)).isEqualTo(new Link(2_000, 2e7));
    assertThat(faults.link(base, 1)).isEqualTo(new Link(2_000, 2e7));
  }

  @Test
  void slowdownsMultiply() {
    Perturbation faults = of("slow-rank=1:4", "slow-task=Potrf:2.5@.5-1");
    assertThat(faults.slowdown(0, "potrf", 0.4)).isEqualTo(1);
    assertThat(faults.slowdown(0, "potrf", 0.5)).isEqualTo(2.5);
    assertThat(faults.slowdown(1, "trsm", 0.5)).isEqualTo(4);
    assertThat(faults.slowdown(1, "potrf", 1)).isEqualTo(10);
    assertThat(faults.changesLinks()).isFalse();
    assertThat(faults.ignoresPriorities()).isFalse();
  }

  @Test
  void onlyTheNamedRanksClockIsOffAndDrifts() {
    var now = new AtomicLong(1_000);
    Perturbation faults = of("clock=1:-250ms:100ppm");
    Clock right = faults.clock(0, now::get);
    Clock wrong = faults.clock(1, now::get);
    now.addAndGet(10_000_000_000L);
    assertThat(right.nanos()).isEqualTo(now.get());
    assertThat(wrong.nanos() - now.get()).isEqualTo(-250_000_000 + 1_000_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "lag=5ms",
        "latency",
        "latency=5",
        "latency=-1ms",
        "latency=1e99s",
        "latency=NaNms",
        "bandwidth=0MB/s",
        "bandwidth=20MB",
        "bandwidth=20Mb/s",
        "slow-rank=1",
        "slow-rank=-1:4",
        "slow-rank=1:0.5",
        "slow-rank=99999999999:2",
        "slow-task=:2",
        "slow-task=potrf:x",
        "priorities=on",
        "priorities=off@0-1",
        "clock=1",
        "clock=1:5ms:5",
        "latency=5ms@",
        "latency=5ms@0.6-0.5",
        "latency=5ms@0-2"
      })
  void refusesWhatItCannotReadAndQuotesIt(String spec) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> of(spec))
        .withMessageStartingWith("cannot read \"" + spec + "\": ");
  }

  @ParameterizedTest
  @CsvSource({
    "slow-rank=2:4, the ranks are 0 to 1",
    "clock=5:1s, the ranks are 0 to 1",
    "slow-task=gemm:2, the task classes are potrf",
    "latency=1ms, only the links of the loopback transport can be slowed"
  })
  void refusesWhatCouldHaveNoEffect(String spec, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> of("priorities=off", spec).requireApplicable(2, false, List.of("potrf")))
        .withMessage("cannot apply \"" + spec + "\": " + reason);
  }
}
