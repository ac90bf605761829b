package dev.tilechol.solver.api;

/**
 * How well predictions met values that they had not seen, averaged over the sites. Lower is better,
 * except for the coverage, which should be near 0.95.
 *
 * @param count the number of sites that were scored
 * @param mae the mean absolute error
 * @param rmse the root mean squared error
 * @param crps the continuous ranked probability score
 * @param intervalScore the width of the 95% interval, plus 40 times any distance outside it
 * @param coverage the share of values that lie in their 95% interval
 */
public record Scores(
    int count, double mae, double rmse, double crps, double intervalScore, double coverage) {}
