package dev.tilechol.solver.api;

import java.util.List;

/**
 * An empirical variogram, from {@link Observations#variogram}.
 *
 * @param cutoff the greatest distance that counts
 * @param matched the columns in which the two observations of each pair agree, such as a time
 * @param bins those that hold a pair, by direction and then by distance
 */
public record Variogram(double cutoff, List<String> matched, List<Bin> bins) {
  /** Copies the lists. */
  public Variogram {
    matched = List.copyOf(matched);
    bins = List.copyOf(bins);
  }

  /**
   * The pairs of observations in one interval of distance and one sector.
   *
   * @param direction the sector's centre, in degrees counter-clockwise from the first axis or from
   *     east; 0 if there is only one
   * @param pairs how many were used
   * @param share the chance that each of the bin's pairs had to be used; 1 unless they were sampled
   * @param distance their mean distance
   * @param semivariance half their mean squared difference
   * @param model what the covariance expects of that over the same pairs; NaN if none was given
   */
  public record Bin(
      double direction,
      long pairs,
      double share,
      double distance,
      double semivariance,
      double model) {}

  /** The number of pairs that were used. */
  public long pairs() {
    return bins.stream().mapToLong(Bin::pairs).sum();
  }

  /** Whether any bin holds only a sample of its pairs. */
  public boolean isSampled() {
    return bins.stream().anyMatch(bin -> bin.share() < 1);
  }
}
