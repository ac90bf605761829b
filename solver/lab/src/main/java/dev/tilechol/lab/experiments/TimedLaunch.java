package dev.tilechol.lab.experiments;

import java.util.List;

/**
 * One timed launch.
 *
 * @param configuration the index of its command in the experiment
 * @param load this host's load average as the launch began; negative where there is none
 */
public record TimedLaunch(int configuration, double load, LaunchResult result) {
  /** Where a result holds the time that experiments compare. */
  public static final String TIME = "/seconds/factor";

  public static double[] seconds(List<TimedLaunch> trials) {
    return trials.stream().mapToDouble(trial -> trial.result.number(TIME)).toArray();
  }
}
