package dev.tilechol.solver.api;

import java.util.List;

/**
 * What a factorization took. If the tolerance had to be tightened, this is the last attempt.
 *
 * @param seconds the time to generate, compress and factor the tiles
 * @param simdBits the width of the vector kernels, or 0 for the scalar ones
 * @param threads the number of workers in each rank
 * @param ranks the number of ranks
 * @param transport what carried their messages; never {@link Transport#AUTO}
 * @param flops the floating-point operations of all ranks
 * @param bytesSent the bytes that all ranks sent
 * @param rankPeakTileBytes for each rank, the most that it held in tiles, its own and received ones
 */
public record RunStatistics(
    double seconds,
    int simdBits,
    int threads,
    int ranks,
    Transport transport,
    long flops,
    long bytesSent,
    List<Long> rankPeakTileBytes) {
  /** Copies the list. */
  public RunStatistics {
    rankPeakTileBytes = List.copyOf(rankPeakTileBytes);
  }
}
