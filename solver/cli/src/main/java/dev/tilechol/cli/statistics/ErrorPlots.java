package dev.tilechol.cli.statistics;

import dev.tilechol.instrumentation.page.ColourScale;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.solver.api.Prediction;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The figures that compare predictions with values that the model has not seen. */
final class ErrorPlots {
  /** A quantile plot has every error so near an end, and this many between. */
  private static final int QUANTILES = 300;

  private ErrorPlots() {}

  /** Those that the sites' values and the prediction's variances allow. */
  static List<Plot> of(OutputSites.Listed sites, Prediction prediction) {
    double[] values = sites.rows().values();
    if (values == null || Arrays.stream(values).allMatch(Double::isNaN)) {
      return List.of();
    }
    String name = String.valueOf(sites.rows().columns().value());
    Plot scatter = predictedAgainstObserved(name, values, prediction.median());
    double[] errors = prediction.standardizedErrors(values);
    double[] sorted = Arrays.stream(errors).filter(Double::isFinite).sorted().toArray();
    if (sorted.length == 0) {
      return List.of(scatter);
    }
    Plot map =
        new SitePlots(sites)
            .values(
                "Held-out errors",
                "Each value less its prediction, in standard deviations. Under a good model they"
                    + " show no pattern, and 95% lie within ±2.",
                "standardized error",
                errors,
                ColourScale.diverging(errors));
    return List.of(scatter, normalQuantiles(sorted), map);
  }

  private static Plot predictedAgainstObserved(String name, double[] values, double[] predicted) {
    return new Plot.Chart(
        "Predicted against observed",
        "Kriging smooths, so the least values are predicted too high and the greatest too low.",
        "observed " + name,
        "predicted " + name,
        List.of(Plot.Curve.dots("held-out rows", values, predicted), diagonal("no error", values)));
  }

  private static Plot normalQuantiles(double[] sorted) {
    int n = sorted.length;
    int stride = Math.ceilDiv(n, QUANTILES);
    int[] ranks =
        IntStream.range(0, n)
            .filter(i -> i % stride == 0 || i < QUANTILES || i >= n - QUANTILES)
            .toArray();
    double[] normal =
        Arrays.stream(ranks)
            .mapToDouble(i -> -Math.sqrt(2) * InverseErfc.value((2 * i + 1.0) / n))
            .toArray();
    double[] errors = Arrays.stream(ranks).mapToDouble(i -> sorted[i]).toArray();
    return new Plot.Chart(
        "Normal quantile plot",
        "Dots that rise more steeply than the line mean that the error bars are too short. Ends"
            + " that bend away mean outliers or skew.",
        "normal quantile",
        "standardized error",
        List.of(Plot.Curve.dots("errors", normal, errors), diagonal("a good model", normal)));
  }

  private static Plot.Curve diagonal(String name, double[] along) {
    DoubleSummaryStatistics span =
        Arrays.stream(along).filter(Double::isFinite).summaryStatistics();
    double[] ends = {span.getMin(), span.getMax()};
    return Plot.Curve.guide(name, ends, ends);
  }
}
