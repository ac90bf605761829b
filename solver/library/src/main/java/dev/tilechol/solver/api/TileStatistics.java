package dev.tilechol.solver.api;

/**
 * The tiles on and below the diagonal of a factor.
 *
 * @param size the number of rows in the largest tile
 * @param dense the number of tiles kept in full, with those on the diagonal
 * @param lowRank the number of tiles kept as U Vᵀ
 * @param zero the number of tiles that are negligible
 * @param meanRank the mean rank of the low-rank tiles, or 0 if there are none
 * @param maxRank the greatest rank of a low-rank tile, or 0 if there are none
 * @param bytes the memory that all the tiles take
 */
public record TileStatistics(
    int size, long dense, long lowRank, long zero, double meanRank, int maxRank, long bytes) {}
