package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How a {@link Variogram} bins its pairs. Start with {@link #defaults}.
 *
 * @param cutoff the greatest distance; if empty, a third of the diagonal of the box around the data
 * @param bins the intervals of equal width up to it, from 1 to 1,000
 * @param directions the sectors of equal width, from 1 to 180. More than one needs two coordinates
 * @param timeScale the distance that one unit of time counts as. If empty it is that of a model of
 *     one kernel, and with none only observations at one time are paired
 * @param model a covariance to compare with
 * @param seed of the sample of pairs, where there are too many to use all
 */
public record VariogramOptions(
    OptionalDouble cutoff,
    int bins,
    int directions,
    OptionalDouble timeScale,
    Optional<Covariance> model,
    long seed) {

  /** Refuses a value out of its range. */
  public VariogramOptions {
    double reach = cutoff.orElse(1);
    if (!(reach > 0 && Double.isFinite(reach))) {
      throw BadInputException.inParameter("cutoff", "must be positive and finite, not " + reach);
    }
    double scale = timeScale.orElse(0);
    if (!(scale >= 0 && Double.isFinite(scale))) {
      throw BadInputException.inParameter(
          "timeScale", "must be zero or more, and finite, not " + scale);
    }
    requireCount("bins", bins, 1000);
    requireCount("directions", directions, 180);
  }

  /** 15 bins, over all directions at once. */
  public static VariogramOptions defaults() {
    return new VariogramOptions(
        OptionalDouble.empty(), 15, 1, OptionalDouble.empty(), Optional.empty(), 0);
  }

  /** These options with a greatest distance, which is in km on the globe. */
  public VariogramOptions withCutoff(double distance) {
    return new VariogramOptions(
        OptionalDouble.of(distance), bins, directions, timeScale, model, seed);
  }

  /** These options with another number of bins in each direction. */
  public VariogramOptions withBins(int count) {
    return new VariogramOptions(cutoff, count, directions, timeScale, model, seed);
  }

  /** These options with sectors about the angles 0, 180 / count and so on. */
  public VariogramOptions withDirections(int count) {
    return new VariogramOptions(cutoff, bins, count, timeScale, model, seed);
  }

  /** These options with time as one more axis of the distance. */
  public VariogramOptions withTimeScale(double scale) {
    return new VariogramOptions(cutoff, bins, directions, OptionalDouble.of(scale), model, seed);
  }

  /** These options with a covariance, whose semivariances are given beside the data's. */
  public VariogramOptions withModel(Covariance covariance) {
    return new VariogramOptions(cutoff, bins, directions, timeScale, Optional.of(covariance), seed);
  }

  /** These options with another seed. */
  public VariogramOptions withSeed(long other) {
    return new VariogramOptions(cutoff, bins, directions, timeScale, model, other);
  }

  private static void requireCount(String name, int count, int most) {
    if (count < 1 || count > most) {
      throw BadInputException.inParameter(name, "must be from 1 to " + most + ", not " + count);
    }
  }
}
