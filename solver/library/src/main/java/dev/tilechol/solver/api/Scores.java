package dev.tilechol.solver.api;

/**
 * How well predictions met values that they had not seen, averaged over the sites, in the data's
 * units. Lower is better, except for the last three, which should be near 0.95, 0 and 1.
 *
 * @param count the number of sites that were scored
 * @param mae the mean absolute error of the median
 * @param rmse the root mean squared error of the expected value
 * @param crps the continuous ranked probability score
 * @param intervalScore the width of the 95% interval, plus 40 times any distance outside it
 * @param coverage the share of values that lie in their 95% interval
 * @param standardizedMean the mean of the {@link Prediction#standardizedErrors}
 * @param standardizedSd their standard deviation
 */
public record Scores(
    int count,
    double mae,
    double rmse,
    double crps,
    double intervalScore,
    double coverage,
    double standardizedMean,
    double standardizedSd) {}
