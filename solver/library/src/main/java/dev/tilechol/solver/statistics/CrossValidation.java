package dev.tilechol.solver.statistics;

import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Predicts each observation from those outside its fold, with the covariance held fixed. */
public final class CrossValidation {
  private CrossValidation() {}

  /** The held-out predictions; NaN for an observation whose trend the other folds leave open. */
  public static Prediction run(
      Engine engine, Posterior whole, int foldCount, long seed, IntConsumer foldsDone) {
    Sites sites = whole.trend().sample().sites();
    var folds = new Folds(sites.points(), foldCount, seed);
    double[] mean = Vectors.of(_ -> Double.NaN, sites.size());
    double[] sdField = mean.clone();
    double[] sdObservation = mean.clone();

    for (int fold = 0; fold < folds.count(); fold++) {
      Trend trend = whole.trend().on(folds.outside(fold));
      int[] held = folds.inside(fold);
      int[] rows =
          IntStream.range(0, held.length)
              .filter(trend.determinedAt(sites.select(held)))
              .map(k -> held[k])
              .toArray();
      if (rows.length > 0) {
        try (Factor factor =
            engine.trialOfPart(trend.sample().matrix(whole.covariance()), whole.factor())) {
          var posterior = new Posterior(trend, whole.covariance(), factor, new Gls(trend, factor));
          Prediction part = posterior.predict(sites.select(rows));
          scatter(part.mean(), rows, mean);
          scatter(part.sdField(), rows, sdField);
          scatter(part.sdObservation(), rows, sdObservation);
        }
      }
      foldsDone.accept(fold + 1);
    }
    return new Prediction(mean, sdField, sdObservation, whole.trend().sample().transform());
  }

  private static void scatter(double[] part, int[] rows, double[] all) {
    for (int k = 0; k < rows.length; k++) {
      all[rows[k]] = part[k];
    }
  }
}
