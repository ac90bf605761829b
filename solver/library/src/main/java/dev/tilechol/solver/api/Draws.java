package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;

/**
 * What to simulate. One seed gives the same draws on any number of threads.
 *
 * @param count how many independent draws to make
 * @param seed picks the random numbers
 * @param fieldOnly whether to leave out the nugget and the sites' noise
 */
public record Draws(int count, long seed, boolean fieldOnly) {
  /** Refuses a count below 1. */
  public Draws {
    if (count < 1) {
      throw BadInputException.inParameter("draws", "must be at least 1, not " + count);
    }
  }

  /** Draws of what would be observed: the field, plus the nugget and the sites' noise. */
  public static Draws ofObservations(int count, long seed) {
    return new Draws(count, seed, false);
  }

  /** Draws of the field alone. Sites at one place get one value. */
  public static Draws ofField(int count, long seed) {
    return new Draws(count, seed, true);
  }
}
