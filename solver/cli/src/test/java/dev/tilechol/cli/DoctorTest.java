package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.tlr.simd.Simd;
import org.junit.jupiter.api.Test;

class DoctorTest {
  @Test
  void itNamesWhatIsThereAndSaysHowToGetTheRest() {
    CliRun run = CliRun.of("doctor", "--json");
    assertThat(run.number("simd")).isEqualTo(Simd.bits());
    assertThat(run.number("cores")).isEqualTo(Runtime.getRuntime().availableProcessors());
    assertThat(run.text("mpi.detail"))
        .contains(run.text("mpi.available").equals("true") ? "ABI" : "install");
    assertThat(run.text("verbs.detail"))
        .contains(run.text("verbs.available").equals("true") ? " port " : "install");
  }
}
