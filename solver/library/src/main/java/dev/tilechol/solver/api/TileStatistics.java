package dev.tilechol.solver.api;

/**
 * The tiles on and below the diagonal of a flat factor, or those of all levels of a nested one.
 * There the size is that of the leaves, a rank is the size of a skeleton, and a dense tile leaves
 * none.
 *
 * @param size the number of rows in the largest tile
 * @param dense the number of tiles kept in full, with those on the diagonal
 * @param lowRank the number of tiles kept as U Vᵀ
 * @param zero the number of tiles that are negligible
 * @param meanRank the mean rank of the low-rank tiles, or 0 if there are none
 * @param maxRank the greatest rank of a low-rank tile, or 0 if there are none
 * @param bytes the memory that all the tiles take
 * @param levels the levels of tiles: 1 for a flat factor
 */
public record TileStatistics(
    int size,
    long dense,
    long lowRank,
    long zero,
    double meanRank,
    int maxRank,
    long bytes,
    int levels) {}
