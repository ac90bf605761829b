package dev.tilechol.comm.job;

import java.util.Map;

/** Who started this process, and as which of how many, by its environment alone. */
public record Launch(Launcher launcher, int rank, int size) {
  /** In order of precedence: an mpirun inside a Slurm job sets the variables of both. */
  public enum Launcher {
    BY_HAND("TILECHOL_RANK", "TILECHOL_SIZE"),
    OPEN_MPI("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    /** The mpirun of MPICH and its relatives, or {@code srun --mpi=pmi2}. */
    PMI("PMI_RANK", "PMI_SIZE"),
    /** Not SLURM_NTASKS, which is also set in a batch script that is one process. */
    SRUN("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
    NONE("", "");

    private final String rankVariable;
    private final String sizeVariable;

    Launcher(String rankVariable, String sizeVariable) {
      this.rankVariable = rankVariable;
      this.sizeVariable = sizeVariable;
    }
  }

  /**
   * Reads this process's environment.
   *
   * @throws IllegalArgumentException if it holds no valid rank and size
   */
  public static Launch current() {
    return of(System.getenv());
  }

  static Launch of(Map<String, String> environment) {
    for (Launcher launcher : Launcher.values()) {
      String size = environment.getOrDefault(launcher.sizeVariable, "");
      String rank = environment.getOrDefault(launcher.rankVariable, "");
      if (!size.isEmpty() || (launcher == Launcher.BY_HAND && !rank.isEmpty())) {
        var launch = new Launch(launcher, parse(rank), parse(size));
        if (launch.rank < 0 || launch.rank >= launch.size) {
          throw new IllegalArgumentException(
              "%s is \"%s\" and %s is \"%s\"; they must be whole numbers, with the rank from 0 to one less than the size"
                  .formatted(launcher.rankVariable, rank, launcher.sizeVariable, size));
        }
        return launch;
      }
    }
    return new Launch(Launcher.NONE, 0, 1);
  }

  private static int parse(String number) {
    try {
      return Integer.parseInt(number.strip());
    } catch (NumberFormatException _) {
      return -1;
    }
  }
}
