package dev.tilechol.solver.api;

/**
 * What a factorization is predicted to take.
 *
 * @param factorization the one that would be tried first
 * @param tolerance the tolerance that it would start with
 * @param tileSize the number of rows in its largest tile
 * @param factorBytes the size of the factor, over all ranks
 * @param memoryBytes the heap that each process needs
 * @param availableBytes the least heap that any process has
 * @param seconds the time to generate, compress and factor the tiles; NaN if the first tile rows,
 *     which are factored as a trial, break down or do not fit
 */
public record Estimate(
    FactorizationKind factorization,
    double tolerance,
    int tileSize,
    long factorBytes,
    long memoryBytes,
    long availableBytes,
    double seconds) {
  /** Whether the factorization is expected to fit in memory. */
  public boolean fits() {
    return memoryBytes <= availableBytes;
  }
}
