package dev.tilechol.comm.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuPlacementTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # ranks, ours first           | JVM sees | Slurm | cores
          a:0-15 a:0-15 a:0-15 a:0-15   | 16       | ''    | 4
          a:0-15 b:0-15                 | 16       | ''    | 16
          a:0-3,8-11 a:4-7,12-15        | 8        | ''    | 8
          a:0-5 a:0-5 a:0-5 a:6-11      | 6        | ''    | 2
          a:0-63 a:0-63                 | 8        | ''    | 4
          a:0-63 a:0-63                 | 64       | 3     | 3
          a:0 a:0 a:0                   | 1        | ''    | 1
          """)
  void coresAreSplitAmongTheRanksThatMayUseThem(
      String placements, int available, String perTask, int cores) {
    List<CpuPlacement> everyone =
        Arrays.stream(placements.split(" "))
            .map(
                placement ->
                    new CpuPlacement(
                        placement.substring(0, 1), CpuPlacement.parseCpus(placement.substring(2))))
            .toList();
    assertThat(
            everyone.getFirst().cores(everyone, available, Map.of("SLURM_CPUS_PER_TASK", perTask)))
        .isEqualTo(cores);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OPEN_MPI | 0,1  | OTHER               | 2 of its 64 cores. Give mpirun --bind-to none
          PALS     | 0    | OTHER               | Give mpiexec --cpu-bind none
          PMI      | 0    | OTHER               | I_MPI_PIN=off
          SRUN     | 0    | OTHER               | 1 of its 8 cores. Give srun --cpus-per-task
          SRUN     | 0-7  | OTHER               |
          SRUN     | 0    | SLURM_CPUS_PER_TASK |
          PALS     | 0-63 | OTHER               |
          BY_HAND  | 0    | OTHER               |
          """)
  void everyLauncherThatLeavesCoresUnusedIsToldItsOwnCure(
      Launcher launcher, String cpus, String variable, String cure) {
    var own = new CpuPlacement("a", CpuPlacement.parseCpus(cpus));
    List<String> warnings =
        own.bindingWarnings(
            List.of(own), launcher, 64, Map.of("SLURM_CPUS_ON_NODE", "8", variable, "1"));
    if (cure == null) {
      assertThat(warnings).isEmpty();
    } else {
      assertThat(warnings).singleElement().asString().contains(cure);
    }
  }

  @Test
  void aPlacementSurvivesEncoding() {
    assertThat(CpuPlacement.decode(CpuPlacement.current().encode()))
        .isEqualTo(CpuPlacement.current());
  }
}
