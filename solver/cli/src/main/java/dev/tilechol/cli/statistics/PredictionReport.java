package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.table.ColumnFiles;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Scores;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How predictions are reported, with their standard deviations or without. */
record PredictionReport(boolean withVariance) {

  /** The file for a table of results, checked before the work; null if none is named. */
  static @Nullable OutputFile output(SolverSession run, @Nullable Path path) {
    if (path == null) {
      return null;
    }
    ColumnFiles.checkFormat(path);
    return run.files().output(path);
  }

  List<String> names() {
    return withVariance ? List.of("mean", "sd_field", "sd_observation") : List.of("mean");
  }

  double[][] columns(Prediction prediction) {
    return withVariance
        ? new double[][] {prediction.mean(), prediction.sdField(), prediction.sdObservation()}
        : new double[][] {prediction.mean()};
  }

  /** Adds the scores to the result, if any site had a value. */
  void describe(Result result, Scores scores) {
    if (scores.count() == 0) {
      return;
    }
    result.put("scores.count", scores.count());
    result.put("scores.mae", scores.mae()).put("scores.rmse", scores.rmse());
    String line =
        "MAE "
            + Formatting.number(scores.mae(), 4)
            + ", RMSE "
            + Formatting.number(scores.rmse(), 4);
    if (withVariance) {
      result.put("scores.crps", scores.crps()).put("scores.interval_score", scores.intervalScore());
      result.put("scores.coverage", scores.coverage());
      line += ", CRPS " + Formatting.number(scores.crps(), 4);
    }
    result.row("Scores", line + " on " + Formatting.count(scores.count(), "value"));
    if (withVariance) {
      result.row(
          "95% intervals",
          "cover "
              + Formatting.brief(100 * scores.coverage())
              + "%; interval score "
              + Formatting.number(scores.intervalScore(), 4));
    }
  }
}
