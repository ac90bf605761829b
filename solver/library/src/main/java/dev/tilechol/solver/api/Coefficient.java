package dev.tilechol.solver.api;

/**
 * One term of the trend, by generalized least squares, in the units of the column as it was given.
 *
 * @param name {@code intercept}, an axis, a covariate, or {@code covariate=label} for the offset of
 *     a category from the one that sorts first
 * @param estimate the coefficient
 * @param standardError its standard error, taking the covariance as known
 */
public record Coefficient(String name, double estimate, double standardError) {}
