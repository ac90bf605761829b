package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.statistics.Variogram;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The statistical figures of the page. */
final class StatisticalPlots {

  private static final int CURVE_STEPS = 200;

  private StatisticalPlots() {}

  /** The evaluations on all n observations. */
  static Plot search(List<Fit.Step> steps, int n) {
    List<Fit.Step> full = steps.stream().filter(step -> step.size() == n).toList();
    double[] numbers = full.stream().mapToDouble(Fit.Step::number).toArray();
    double[] best = full.stream().mapToDouble(Fit.Step::bestValue).toArray();
    int earlier = steps.size() - full.size();
    return new Plot.Chart(
        "Likelihood",
        "The best log-likelihood so far, on all the data"
            + (earlier == 0
                ? "."
                : ", after " + Formatting.count(earlier, "evaluation") + " on subsamples."),
        "evaluation",
        "log-likelihood",
        List.of(Plot.Curve.line("best", numbers, best)));
  }

  static Plot variogram(Dataset data, GaussianProcess process) {
    Covariance c = process.covariance();
    Variogram seen = Variogram.of(DatasetConversion.points(data), process.residuals(), c);
    double[] noise = data.noise();
    double floor = c.nugget() + (noise == null ? 0 : Arrays.stream(noise).average().orElse(0));
    DoubleUnaryOperator correlation = c.correlation();
    double[] lags =
        IntStream.rangeClosed(0, CURVE_STEPS)
            .mapToDouble(k -> seen.reach() * k / CURVE_STEPS)
            .toArray();
    double[] expected =
        Arrays.stream(lags)
            .map(lag -> floor + c.variance() * (1 - correlation.applyAsDouble(lag / c.range())))
            .toArray();
    return new Plot.Chart(
        "Variogram",
        "Half the mean squared difference between residuals, by distance. The likelihood cares most"
            + " for short distances, so the model may stray from the data at long ones.",
        data.columns().lonLat() ? "distance (km)" : "distance",
        "semivariance",
        List.of(
            Plot.Curve.dots("data", seen.distances(), seen.semivariances()),
            Plot.Curve.line("model", lags, expected)));
  }
}
