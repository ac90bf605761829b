package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.solver.api.Fit;
import java.util.List;

/** The page's figure of a fit's progress. */
final class SearchPlot {

  private SearchPlot() {}

  /** Without the approximate evaluations. */
  static Plot of(List<Fit.Step> steps) {
    List<Fit.Step> full = steps.stream().filter(step -> !step.approximate()).toList();
    double[] numbers = full.stream().mapToDouble(Fit.Step::number).toArray();
    double[] best = full.stream().mapToDouble(Fit.Step::bestValue).toArray();
    int earlier = steps.size() - full.size();
    return new Plot.Chart(
        "Likelihood",
        "The best log-likelihood so far"
            + (earlier == 0
                ? "."
                : ", after " + Formatting.count(earlier, "approximate evaluation") + "."),
        "evaluation",
        "log-likelihood",
        List.of(Plot.Curve.line("best", numbers, best)));
  }
}
