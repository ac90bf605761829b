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
  private final OutputSites places;
  private final SitePlots observed;
  private final String name;
  private final boolean logarithmic;

  FieldPlots(Dataset data, Transform transform) {
    this.data = data;
    places = new OutputSites.Listed(data, List.of());
    observed = new SitePlots(places);
    name = Objects.requireNonNull(data.columns().value());
    logarithmic = transform == Transform.LOG;
  }

  /** Each variable's observations, and then its residuals if those are given. */
  List<Plot> observations(double @Nullable [] allResiduals) {
    String caption =
        (logarithmic ? "The logarithm of each value" : "Each value")
            + " less the trend. The covariance describes the pattern that is left.";
    List<Plot> plots = new ArrayList<>();
    for (Variable variable : Variable.at(places)) {
      plots.add(observations(variable, ColourScale.shared(logarithmic, values(variable))));
      if (allResiduals != null) {
        double[] residuals = variable.only(places.points(), allResiduals);
        ColourScale scale = ColourScale.diverging(residuals);
        plots.add(
            observed.values(variable.title("Residuals"), caption, "residual", residuals, scale));
      }
    }
    return plots;
  }

  List<Plot> prediction(OutputSites targets, Prediction prediction, boolean withVariance) {
    var sites = new SitePlots(targets);
    String caption = "The kriging " + (logarithmic ? "median" : "mean") + " of " + name;
    String band = withVariance ? ", in the band that should hold 95% of new observations." : ".";
    String doubt =
        "The standard deviation of the field about the prediction"
            + (logarithmic ? ", on the log scale." : ".");
    List<Plot> plots = new ArrayList<>();
    for (Variable variable : Variable.at(targets)) {
      String title = variable.title("Prediction");
      double[] centre = variable.only(targets.points(), prediction.median());
      if (sites.areOnALine()) {
        double[] low = withVariance ? prediction.lower() : centre;
        double[] high = withVariance ? prediction.upper() : centre;
        var curves = List.of(sites.curve("prediction", centre, low, high), dots(variable));
        plots.add(sites.chart(title, caption + band, name, curves));
        continue;
      }
      ColourScale scale = ColourScale.shared(logarithmic, centre, values(variable));
      plots.add(observations(variable, scale));
      plots.add(sites.values(title, caption + ", in the same colours.", name, centre, scale));
      if (withVariance) {
        double[] sd = variable.only(targets.points(), prediction.sdField());
        ColourScale amounts = ColourScale.amounts(sd);
        plots.add(sites.values(variable.title("Uncertainty"), doubt, "sd_field", sd, amounts));
      }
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
    List<Plot> plots = new ArrayList<>();
    for (Variable variable : Variable.at(targets)) {
      double[][] sets = new double[shown + 1][];
      Arrays.setAll(
          sets, k -> k < shown ? variable.only(targets.points(), draws[k]) : new double[0]);
      if (sites.areOnALine()) {
        List<Plot.Curve> curves = new ArrayList<>();
        for (int k = 0; k < shown; k++) {
          curves.add(sites.curve("draw " + (k + 1), sets[k], sets[k], sets[k]));
        }
        if (given != null) {
          curves.add(given.dots(variable));
        }
        plots.add(
            sites.chart(
                variable.title("Draws"), shown + " of " + draws.length + ".", label, curves));
        continue;
      }
      if (given != null) {
        sets[shown] = given.values(variable);
      }
      ColourScale scale = ColourScale.shared(transform == Transform.LOG, sets);
      if (given != null) {
        plots.add(given.observations(variable, scale));
      }
      for (int k = 0; k < shown; k++) {
        String title = variable.title("Draw " + (k + 1) + " of " + draws.length);
        plots.add(sites.values(title, "One possible field.", label, sets[k], scale));
      }
    }
    return plots;
  }

  private double[] values(Variable variable) {
    return variable.only(places.points(), DatasetConversion.values(data));
  }

  private Plot.Curve dots(Variable variable) {
    return observed.dots("data", values(variable));
  }

  private Plot observations(Variable variable, ColourScale scale) {
    String caption = "Column " + name + " of " + data.name() + ".";
    return observed.values(variable.title("Observations"), caption, name, values(variable), scale);
  }
}
