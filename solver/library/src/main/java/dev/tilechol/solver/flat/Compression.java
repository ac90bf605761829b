package dev.tilechol.solver.flat;

import java.util.SplittableRandom;

/**
 * How tiles are compressed.
 *
 * @param tolerance the Frobenius norm that a tile may lose; 0 keeps every tile dense
 */
public record Compression(double tolerance, long seed) {
  /** The seed of one sum of tile (m, k). It depends on nothing that timing could change. */
  public long seed(int m, int k, int sum) {
    long mixed = new SplittableRandom(seed).nextLong() ^ ((long) m << 32 | k);
    return new SplittableRandom(mixed).nextLong() + sum;
  }
}
