package dev.tilechol.lab.experiments;

import java.util.List;

/**
 * One timed launch.
 *
 * @param configuration the index of its command in the experiment
 * @param load this host's load average as the launch began; negative where there is none
 */
public record Trial(int configuration, double load, LaunchResult answer) {
  /** Where an answer holds the time that experiments compare. */
  public static final String TIME = "/seconds/factor";

  public static double[] seconds(List<Trial> trials) {
    return trials.stream().mapToDouble(trial -> trial.answer.number(TIME)).toArray();
  }
}
