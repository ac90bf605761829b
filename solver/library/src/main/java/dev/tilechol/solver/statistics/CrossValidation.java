package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Predicts each observation from those outside its fold, with the covariance held fixed. */
public final class CrossValidation {
  private CrossValidation() {}

  /** The held-out predictions; NaN for an observation whose label occurs in no other fold. */
  public static Forecast run(
      Engine engine, Posterior whole, int folds, long seed, IntConsumer foldsDone) {
    Sample sample = whole.trend().sample();
    int n = sample.size();
    checkFolds(folds, n);
    int[] fold = deal(n, folds, seed);
    Forecast all = new Forecast(unknown(n), unknown(n), unknown(n));
    // A principal submatrix is no closer to singular than the whole, so the same tolerance serves.
    double tolerance = whole.factor().accuracy().tolerance();
    for (int f = 0; f < folds; f++) {
      int held = f;
      Trend trend = trendWithout(sample, fold, held);
      int[] rows =
          IntStream.range(0, n)
              .filter(i -> fold[i] == held && trend.knowsLabels(sample.design(), i))
              .toArray();
      if (rows.length > 0) {
        try (Factor factor = engine.trial(trend.sample().matrix(whole.covariance()), tolerance)) {
          var posterior = new Posterior(trend, whole.covariance(), factor, new Gls(trend, factor));
          Forecast part = posterior.predict(sample.design().select(rows));
          for (int k = 0; k < rows.length; k++) {
            all.mean()[rows[k]] = part.mean()[k];
            all.sdField()[rows[k]] = part.sdField()[k];
            all.sdObservation()[rows[k]] = part.sdObservation()[k];
          }
        }
      }
      foldsDone.accept(f + 1);
    }
    return all;
  }

  /** Refuses a number of folds that n observations cannot fill. */
  public static void checkFolds(int folds, int n) {
    if (folds < 2 || folds > n) {
      throw BadInputException.inParameter(
          "folds", "must be from 2 to the number of observations, " + n + ", not " + folds);
    }
  }

  private static Trend trendWithout(Sample sample, int[] fold, int held) {
    int[] rest = IntStream.range(0, fold.length).filter(i -> fold[i] != held).toArray();
    try {
      return new Trend(sample.select(rest));
    } catch (BadInputException refusal) {
      throw BadInputException.of("without fold " + (held + 1) + ", " + refusal.getMessage());
    }
  }

  /** The fold of each row: the rows are shuffled and dealt out in turn. */
  private static int[] deal(int n, int folds, long seed) {
    List<Integer> order = IntStream.range(0, n).boxed().collect(Collectors.toList());
    Collections.shuffle(order, new Random(seed));
    return order.stream().mapToInt(place -> place % folds).toArray();
  }

  private static double[] unknown(int n) {
    double[] values = new double[n];
    Arrays.fill(values, Double.NaN);
    return values;
  }
}
