package dev.tilechol.tlr.compress;

import static java.util.Objects.requireNonNull;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * Finds orthonormal Q with S ≈ Q Qᵀ S from products of S with random vectors. For a vector w of
 * independent entries with variance 1, the mean of |(I - Q Qᵀ) S w|² is the squared Frobenius norm
 * of the error, so samples that Q was not built from both test it and extend it.
 *
 * <p>Each batch of samples reads all of S from memory, so batches are as large as the fall of the
 * error so far suggests.
 */
final class RangeFinder {
  private static final int FIRST_BATCH = 16;
  private static final int LARGEST_BATCH = 96;

  /** A sum of so few columns is spanned by them, which costs less than a first batch. */
  private static final int MOST_SPANNED = 12;

  /** Samples that are orthogonalized together. */
  private static final int BLOCK = 24;

  /** Samples that must agree that the error is small enough. */
  private static final int WITNESSES = 5;

  /**
   * Within this factor of the squared target, blocks are short, and the fall in one is mostly
   * noise. The mean fall so far is then a floor, or the next batch would be far too large.
   */
  private static final double NEAR = 100;

  /** A range is given up by the fall over so many columns. Over one block it can be chance. */
  private static final int TREND_COLUMNS = 32;

  /** Maps an int to a uniform variable of variance 1. */
  private static final double UNIT_VARIANCE = Math.sqrt(3) / (1L << 31);

  /** The basis, in scratch space, and the estimated Frobenius norm that it misses. */
  record Range(Matrix q, double missed) {}

  private RangeFinder() {}

  /**
   * Empty where more than {@code limit} columns would be needed.
   *
   * @param guess a rank that S is likely to reach
   */
  static Optional<Range> find(
      BlockSum s, double target, int guess, int limit, long seed, Workspace work) {
    if (s.isNarrow(Math.min(limit, MOST_SPANNED)) && s.hasFiniteFactors()) {
      return Optional.of(spanned(s, work));
    }
    var random = new SplittableRandom(seed);
    var basis =
        new OrthonormalBasis(s.rows(), Math.min(limit + BLOCK, 2 * guess + LARGEST_BATCH), work);
    Matrix probes = work.matrix(s.columns(), LARGEST_BATCH);
    Matrix samples = work.matrix(s.rows(), LARGEST_BATCH);
    double enough = target * target;
    int batch = Math.max(FIRST_BATCH, batchFor(guess));
    double atFirst = 0;
    NavigableMap<Integer, Double> errorBySize = new TreeMap<>();
    while (true) {
      s.multiply(
          randomize(probes.columnRange(0, batch), random), samples.columnRange(0, batch), work);
      double needed = 0;
      for (int first = 0; first < batch; ) {
        int count = Math.min(BLOCK, batch - first);

        basis.next(count).assign(samples.columnRange(first, count));
        int old = basis.size();
        var outcome = basis.take(count, enough);
        atFirst = Math.max(atFirst, outcome.before());
        errorBySize.put(old, outcome.before());
        errorBySize.put(basis.size(), outcome.after());
        int grown = basis.size() - old;
        if (basis.size() > limit || !Double.isFinite(outcome.after())) {
          return Optional.empty();
        }
        // Witnesses that add nothing have met rounding error: S holds no more.
        if (outcome.left() >= WITNESSES || (grown == 0 && count >= WITNESSES)) {
          return Optional.of(new Range(basis.columns(), Math.sqrt(outcome.after())));
        }
        if (outcome.left() > 0) {
          needed = 0;
        } else if (count >= WITNESSES) {
          double fall = StrictMath.log(outcome.before() / outcome.after()) / count;
          if (outcome.after() < NEAR * enough) {
            fall = Math.max(fall, StrictMath.log(atFirst / outcome.after()) / basis.size());
          }
          needed = StrictMath.log(outcome.after() / enough) / Math.max(fall, 1e-9);
        }
        // Samples that only witnessed are still independent of the basis, and can join the next.
        first += grown == 0 || first + count == batch ? count : count - outcome.left();
      }
      // Errors tend to fall ever more slowly, so more columns than these are in fact needed.
      if (basis.size() >= Math.max(64, limit / 4)
          && basis.size() + Math.min(needed, neededByTrend(errorBySize, enough)) > 2 * limit) {
        return Optional.empty();
      }
      batch = batchFor(needed);
    }
  }

  private static Range spanned(BlockSum s, Workspace work) {
    int width = s.width();
    var basis = new OrthonormalBasis(s.rows(), width, work);
    s.writeLeftFactors(basis.next(width));
    basis.take(width, 0);
    return new Range(basis.columns(), 0);
  }

  /** The further columns that would reach a squared error, if it went on falling as of late. */
  private static double neededByTrend(NavigableMap<Integer, Double> errorBySize, double enough) {
    var now = errorBySize.lastEntry();
    var then = requireNonNull(errorBySize.floorEntry(now.getKey() - TREND_COLUMNS));
    double fall = StrictMath.log(then.getValue() / now.getValue()) / (now.getKey() - then.getKey());
    return StrictMath.log(now.getValue() / enough) / Math.max(fall, 1e-9);
  }

  private static int batchFor(double needed) {
    return Math.ceilDiv((int) Math.min(needed + WITNESSES + 1, LARGEST_BATCH), 4) * 4;
  }

  private static Matrix randomize(Matrix probes, SplittableRandom random) {
    double[] data = probes.data();
    for (int j = 0; j < probes.columns(); j++) {
      int end = probes.index(probes.rows() - 1, j);
      for (int i = probes.index(0, j); i <= end; i += 2) {
        long bits = random.nextLong();
        data[i] = (int) bits * UNIT_VARIANCE;
        data[Math.min(i + 1, end)] = (int) (bits >> 32) * UNIT_VARIANCE;
      }
    }
    return probes;
  }
}
