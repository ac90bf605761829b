package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.table.ColumnFiles;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Scores;
import dev.tilechol.solver.api.Transform;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How predictions are reported, with their standard deviations or without. */
record PredictionReport(boolean withVariance, Transform transform) {

  /** The file for a table of results, checked before the work; null if none is named. */
  static @Nullable OutputFile output(SolverSession run, @Nullable Path path) {
    if (path == null) {
      return null;
    }
    ColumnFiles.checkFormat(path);
    return run.files().output(path);
  }

  List<String> names() {
    return List.copyOf(results().keySet());
  }

  double[][] columns(Prediction prediction) {
    return results().values().stream()
        .map(result -> result.apply(prediction))
        .toArray(double[][]::new);
  }

  private Map<String, Function<Prediction, double[]>> results() {
    Map<String, Function<Prediction, double[]>> results = new LinkedHashMap<>();
    results.put("mean", Prediction::mean);
    if (withVariance) {
      results.put("sd_field", Prediction::sdField);
      results.put("sd_observation", Prediction::sdObservation);
    }
    if (transform != Transform.NONE) {
      results.put("median", Prediction::median);
      if (withVariance) {
        results.put("expected", Prediction::expected);
        results.put("lower", Prediction::lower);
        results.put("upper", Prediction::upper);
      }
    }
    return results;
  }

  /** Adds the scores to the result, if any site had a value. */
  void describe(Result result, Scores scores) {
    if (scores.count() == 0) {
      return;
    }
    result.put("scores.count", scores.count()).put("scores.mae", scores.mae());
    String line = "MAE " + Formatting.number(scores.mae(), 4);
    // Under a transform the expected value needs the variance.
    if (!Double.isNaN(scores.rmse())) {
      result.put("scores.rmse", scores.rmse());
      line += ", RMSE " + Formatting.number(scores.rmse(), 4);
    }
    if (withVariance) {
      result.put("scores.crps", scores.crps());
      line += ", CRPS " + Formatting.number(scores.crps(), 4);
    }
    result.row("Scores", line + " on " + Formatting.count(scores.count(), "value"));
    if (withVariance) {
      describeCalibration(result, scores);
    }
  }

  private static void describeCalibration(Result result, Scores scores) {
    result.put("scores.interval_score", scores.intervalScore());
    result.put("scores.coverage", scores.coverage());
    result.put("scores.standardized_mean", scores.standardizedMean());
    result.put("scores.standardized_sd", scores.standardizedSd());
    result.row(
        "95% intervals",
        "cover "
            + Formatting.brief(100 * scores.coverage())
            + "%; interval score "
            + Formatting.number(scores.intervalScore(), 4));
    if (Double.isFinite(scores.standardizedSd())) {
      result.row(
          "Standardized errors",
          "mean %s and sd %s; a good model has 0 and 1"
              .formatted(
                  Formatting.brief(scores.standardizedMean()),
                  Formatting.brief(scores.standardizedSd())));
    }
  }
}
