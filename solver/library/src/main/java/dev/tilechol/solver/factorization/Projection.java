package dev.tilechol.solver.factorization;

/**
 * For each site, with c its covariances with the data, what kriging needs of r = L⁻¹ c. Both are in
 * the user's units, and in the sites' own order.
 *
 * @param squaredNorms rᵀr
 * @param products rᵀw, as {@code products[column][site]}, for each whitened column w
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays are the caller's to keep and to change.
public record Projection(double[] squaredNorms, double[][] products) {}
