package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.instrumentation.page.ColourScale;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The figures that show a field: its observations, their residuals, its prediction and draws. */
final class FieldPlots {
  private static final int MOST_FIGURES_OF_DRAWS = 4;

  private final Dataset data;
  private final SitePlots observed;
  private final double[] values;
  private final String name;
  private final boolean logarithmic;

  FieldPlots(Dataset data, Transform transform) {
    this.data = data;
    observed = SitePlots.of(data);
    values = DatasetConversion.values(data);
    name = Objects.requireNonNull(data.columns().value());
    logarithmic = transform == Transform.LOG;
  }

  Plot observations() {
    return observations(ColourScale.shared(logarithmic, values));
  }

  Plot residuals(double[] residuals) {
    return observed.values(
        "Residuals",
        (logarithmic ? "The logarithm of each value" : "Each value")
            + " less the trend. The covariance describes the pattern that is left.",
        "residual",
        residuals,
        ColourScale.diverging(residuals));
  }

  List<Plot> prediction(OutputSites targets, Prediction prediction, boolean withVariance) {
    var sites = new SitePlots(targets);
    double[] centre = prediction.median();
    String caption = "The kriging " + (logarithmic ? "median" : "mean") + " of " + name;
    if (sites.areOnALine()) {
      Plot.Curve curve =
          withVariance
              ? sites.curve("prediction", centre, prediction.lower(), prediction.upper())
              : sites.curve("prediction", centre, centre, centre);
      caption += withVariance ? ", in the band that should hold 95% of new observations." : ".";
      return List.of(
          sites.chart("Prediction", caption, name, List.of(curve, observed.dots("data", values))));
    }
    ColourScale scale = ColourScale.shared(logarithmic, centre, values);
    List<Plot> plots = new ArrayList<>();
    plots.add(observations(scale));
    plots.add(sites.values("Prediction", caption + ", in the same colours.", name, centre, scale));
    if (withVariance) {
      double[] sd = prediction.sdField();
      String doubt =
          "The standard deviation of the field about the prediction"
              + (logarithmic ? ", on the log scale." : ".");
      plots.add(sites.values("Uncertainty", doubt, "sd_field", sd, ColourScale.amounts(sd)));
    }
    return plots;
  }

  /** The first few draws, after the observations that they agree with, if there are any. */
  static List<Plot> draws(
      OutputSites targets, double[][] draws, Transform transform, @Nullable Dataset data) {
    var sites = new SitePlots(targets);
    FieldPlots given = data == null ? null : new FieldPlots(data, transform);
    int shown = Math.min(draws.length, MOST_FIGURES_OF_DRAWS - (given == null ? 0 : 1));
    String label = given == null ? "value" : given.name;
    if (sites.areOnALine()) {
      List<Plot.Curve> curves = new ArrayList<>();
      for (int k = 0; k < shown; k++) {
        curves.add(sites.curve("draw " + (k + 1), draws[k], draws[k], draws[k]));
      }
      if (given != null) {
        curves.add(given.observed.dots("data", given.values));
      }
      return List.of(sites.chart("Draws", shown + " of " + draws.length + ".", label, curves));
    }
    double[][] all = Arrays.copyOf(draws, shown + 1);
    all[shown] = given == null ? new double[0] : given.values;
    ColourScale scale = ColourScale.shared(transform == Transform.LOG, all);
    List<Plot> plots = new ArrayList<>();
    if (given != null) {
      plots.add(given.observations(scale));
    }
    for (int k = 0; k < shown; k++) {
      String title = "Draw " + (k + 1) + " of " + draws.length;
      plots.add(sites.values(title, "One possible field.", label, draws[k], scale));
    }
    return plots;
  }

  private Plot observations(ColourScale scale) {
    String caption = "Column " + name + " of " + data.name() + ".";
    return observed.values("Observations", caption, name, values, scale);
  }
}
