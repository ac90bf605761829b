package dev.tilechol.comm.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The process that srun started, whose variables all its descendants inherit. */
final class SlurmTask {
  // Places among the fields that follow the name in /proc/PID/stat.
  private static final int GROUP = 2;
  private static final int TERMINAL = 4;

  private SlurmTask() {}

  /** Whether it was srun, by its --mpi option, that set the variables of the other launcher. */
  static boolean imitates(Launcher other, Map<String, String> environment) {
    String size = environment.get(Launcher.SRUN.sizeVariable);
    if (size == null) {
      return false;
    }
    String rank = environment.getOrDefault(Launcher.SRUN.rankVariable, "");
    return switch (other) {
      case PMIX -> environment.getOrDefault("PMIX_NAMESPACE", "").startsWith("slurm.");
      // MPICH's mpirun may give the same numbers by chance, but also counts the local ranks.
      case PMI, PALS, ALPS ->
          rank.equals(environment.get(other.rankVariable))
              && size.equals(environment.getOrDefault(other.sizeVariable, size))
              && !environment.containsKey(Launcher.PMI.localSizeVariable);
      case BY_HAND, OPEN_MPI, PMI_PORT, SRUN, NONE -> false;
    };
  }

  /** Whether the task is a shell from {@code srun --pty}, at which this command was typed. */
  static boolean isShellOfThisProcess(Map<String, String> environment) {
    String task = environment.getOrDefault("SLURM_TASK_PID", "");
    // The port alone does not tell: the tasks of an srun that is typed there inherit it.
    if (!environment.containsKey("SLURM_PTY_PORT") || !task.matches("\\d+")) {
      return false;
    }
    try {
      return isShellOf(stat(task), stat("self"));
    } catch (IOException _) {
      return false;
    }
  }

  /** A shell has a terminal, and gives each command a process group of its own. */
  static boolean isShellOf(String taskStat, String ownStat) {
    return !field(taskStat, TERMINAL).equals("0")
        && !field(taskStat, GROUP).equals(field(ownStat, GROUP));
  }

  private static String stat(String process) throws IOException {
    return Files.readString(Path.of("/proc", process, "stat"), ISO_8859_1);
  }

  private static String field(String stat, int index) {
    return stat.substring(stat.lastIndexOf(") ") + 2).split(" ", -1)[index];
  }
}
