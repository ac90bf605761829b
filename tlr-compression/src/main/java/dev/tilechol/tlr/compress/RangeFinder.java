package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Finds orthonormal Q with S ≈ Q Qᵀ S from products of S with random vectors. For a vector w of
 * independent entries with variance 1, the mean of |(I - Q Qᵀ) S w|² is the squared Frobenius norm
 * of the error, so samples that Q was not built from both test it and extend it.
 */
final class RangeFinder {
  private static final int BLOCK = 16;
  private static final int WIDE_BLOCK = 32;
  private static final int WIDE_FROM = 64;

  /** Samples that must agree that the error is small enough. */
  private static final int WITNESSES = 5;

  /** Maps an int to a uniform variable of variance 1. */
  private static final double UNIT_VARIANCE = Math.sqrt(3) / (1L << 31);

  /** The basis, in scratch space, and the estimated Frobenius norm that it misses. */
  record Range(Matrix q, double missed) {}

  private RangeFinder() {}

  /** Empty where more than {@code limit} columns would be needed. */
  static Optional<Range> find(Pieces s, double target, int limit, long seed, Workspace work) {
    var random = new SplittableRandom(seed);
    var basis = new Basis(s.rows(), limit + WIDE_BLOCK, work);
    Matrix probes = work.matrix(s.columns(), WIDE_BLOCK);
    double enough = target * target;
    double before = Double.NaN;
    int count = BLOCK;
    while (basis.size() <= limit) {
      s.multiply(randomize(probes.columnRange(0, count), random), basis.next(count), work);
      int old = basis.size();
      var leftover = basis.take(count, enough);
      int grown = basis.size() - old;
      // A block that adds nothing has met rounding error: S holds no more.
      if (leftover.columns() >= WITNESSES || grown == 0) {
        boolean usable = basis.size() <= limit && Double.isFinite(leftover.meanSquare());
        return usable
            ? Optional.of(new Range(basis.columns(), Math.sqrt(leftover.meanSquare())))
            : Optional.empty();
      }
      // Errors tend to fall ever more slowly, so this underestimates the columns still needed.
      double decay = StrictMath.log(before / leftover.meanSquare()) / grown;
      double needed = StrictMath.log(leftover.meanSquare() / enough) / Math.max(decay, 1e-9);
      if (basis.size() >= Math.max(WIDE_FROM, limit / 4) && basis.size() + needed > 1.5 * limit) {
        break;
      }
      before = leftover.meanSquare();
      count = nextCount(basis.size(), leftover, needed);
    }
    return Optional.empty();
  }

  private static int nextCount(int size, Basis.Leftover leftover, double needed) {
    if (leftover.columns() > 0 || needed <= 2) {
      return BLOCK / 2;
    }
    return size >= WIDE_FROM && needed > BLOCK ? WIDE_BLOCK : BLOCK;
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
