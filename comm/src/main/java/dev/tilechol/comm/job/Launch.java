package dev.tilechol.comm.job;

import java.util.Map;

/**
 * Who started this process, and as which of how many.
 *
 * @param leastSize the number of ranks, or a lower bound where only MPI knows it
 */
public record Launch(Launcher launcher, int rank, int leastSize, boolean sizeIsKnown) {
  private static final Launch ALONE = new Launch(Launcher.NONE, 0, 1, true);

  /**
   * Reads this process's environment.
   *
   * @throws IllegalArgumentException if it holds no valid rank and size
   */
  public static Launch current() {
    return of(System.getenv(), SlurmTask.isShellOfThisProcess(System.getenv()));
  }

  /** Whether this process is certainly the whole job. */
  public boolean isAlone() {
    return sizeIsKnown && leastSize == 1;
  }

  /** Whether the job that was launched may have so many ranks. */
  boolean allowsSize(int size) {
    return launcher == Launcher.NONE || (sizeIsKnown ? size == leastSize : size >= leastSize);
  }

  static Launch of(Map<String, String> environment, boolean inSlurmShell) {
    for (Launcher launcher : Launcher.values()) {
      String rank = environment.getOrDefault(launcher.rankVariable, "");
      String size = environment.getOrDefault(launcher.sizeVariable, "");
      boolean started =
          switch (launcher) {
            case BY_HAND -> !rank.isEmpty() || !size.isEmpty();
            case SRUN -> !size.isEmpty() && !inSlurmShell;
            // With another PMI_RANK, these have started only the daemon of an mpirun.
            case PALS, ALPS ->
                !rank.isEmpty()
                    && rank.equals(environment.getOrDefault(Launcher.PMI.rankVariable, rank))
                    && !SlurmTask.imitates(launcher, environment);
            case OPEN_MPI, PMI_PORT, PMI, PMIX ->
                !rank.isEmpty() && !SlurmTask.imitates(launcher, environment);
            case NONE -> false;
          };
      if (started) {
        return read(launcher, rank, size, environment);
      }
    }
    return ALONE;
  }

  private static Launch read(
      Launcher launcher, String rankText, String sizeText, Map<String, String> environment) {
    int rank = parse(rankText);
    boolean known = !sizeText.isEmpty() || launcher == Launcher.BY_HAND;
    int size =
        known
            ? parse(sizeText)
            : Math.max(rank + 1, parse(environment.getOrDefault(launcher.localSizeVariable, "")));
    if (rank < 0 || rank >= size) {
      String given = "%s is \"%s\"".formatted(launcher.rankVariable, rankText);
      throw new IllegalArgumentException(
          known
              ? "%s and %s is \"%s\"; they must be whole numbers, with the rank from 0 to one less than the size"
                  .formatted(given, launcher.sizeVariable, sizeText)
              : given + "; it must be a whole number from 0");
    }
    return new Launch(launcher, rank, size, known);
  }

  private static int parse(String number) {
    try {
      return Integer.parseInt(number.strip());
    } catch (NumberFormatException _) {
      return -1;
    }
  }
}
