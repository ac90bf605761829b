package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Folds;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Predicts each observation from those outside its fold, with the covariance held fixed. Small
 * folds come from the factor of all the rows, and each of the others takes a factorization.
 */
public final class CrossValidation {
  /** A solve for so many rows costs about as much as a factorization. */
  private static final int SMALL_FOLD = 256;

  /** Rows at one place cost less, until inverting their block takes as long. */
  private static final int SMALL_PLACE = 1000;

  /** The entries of A⁻¹ that are asked for at once. */
  private static final int BATCH_ENTRIES = 1 << 22;

  private final Posterior whole;
  private final ObservedSample sample;
  private final IntConsumer listener;
  private final double[] mean;
  private final double[] sdField;
  private final double[] sdObservation;
  private int done;

  private CrossValidation(Posterior whole, IntConsumer listener) {
    this.whole = whole;
    this.listener = listener;
    sample = whole.trend().sample();
    mean = Vectors.of(_ -> Double.NaN, sample.size());
    sdField = mean.clone();
    sdObservation = mean.clone();
  }

  /** The held-out predictions; NaN for a row in no fold, or whose trend the others leave open. */
  public static Prediction run(Engine engine, Posterior whole, Folds folds, IntConsumer foldsDone) {
    return new CrossValidation(whole, foldsDone).over(engine, folds);
  }

  private Prediction over(Engine engine, Folds folds) {
    var assignment = new FoldAssignment(sample.sites().points(), folds);
    int small = assignment.isOnePlaceEach() ? SMALL_PLACE : SMALL_FOLD;
    List<int[]> all = assignment.rows();
    List<int[]> left = fromWholeFactor(all.stream().filter(rows -> rows.length <= small).toList());
    all.stream().filter(rows -> rows.length > small).forEach(left::add);
    Predicate<int[]> undetermined = whole.trend().hasOwnLevel();
    for (int[] fold : left) {
      if (!undetermined.test(fold)) {
        refitWithout(engine, fold);
      }
      listener.accept(++done);
    }
    return new Prediction(mean, sdField, sdObservation, sample.transform());
  }

  /** Returns the folds that it cannot predict. */
  private List<int[]> fromWholeFactor(List<int[]> folds) {
    List<int[]> left = new ArrayList<>();
    if (folds.isEmpty()) {
      return left;
    }
    var deletion = new DeletionResiduals(whole);
    double[] noise = sample.noise();
    Points points = sample.sites().points();
    Vectors.addScaled(1, new Embedding(whole.covariance(), points).nuggets(points), noise);
    for (int first = 0, end = 0; first < folds.size(); first = end) {
      for (int entries = 0; end < folds.size() && entries < BATCH_ENTRIES; end++) {
        entries += folds.get(end).length * folds.get(end).length;
      }
      int[][] batch = folds.subList(first, end).toArray(int[][]::new);
      double[][] blocks = whole.factor().inverseBlocks(batch);
      for (int k = 0; k < batch.length; k++) {
        int[] rows = batch[k];
        deletion
            .at(rows, blocks[k])
            .ifPresentOrElse(held -> record(rows, held, noise), () -> left.add(rows));
      }
    }
    return left;
  }

  private void record(int[] rows, DeletionResiduals.HeldOutErrors held, double[] noise) {
    for (int k = 0; k < rows.length; k++) {
      int row = rows[k];
      mean[row] = sample.values()[row] - held.errors()[k];
      sdField[row] = Math.sqrt(Math.max(0, held.variances()[k] - noise[row]));
      sdObservation[row] = Math.sqrt(held.variances()[k]);
    }
    listener.accept(++done);
  }

  private void refitWithout(Engine engine, int[] fold) {
    Sites sites = sample.sites();
    int[] others =
        IntStream.range(0, sample.size())
            .filter(row -> Arrays.binarySearch(fold, row) < 0)
            .toArray();
    Trend trend = whole.trend().on(others);
    int[] rows =
        IntStream.range(0, fold.length)
            .filter(trend.determinedAt(sites.select(fold)))
            .map(k -> fold[k])
            .toArray();
    if (rows.length == 0) {
      return;
    }
    try (Factor factor =
        engine.trialOfPart(trend.sample().matrix(whole.covariance()), whole.factor())) {
      var posterior = new Posterior(trend, whole.covariance(), factor, new Gls(trend, factor));
      Prediction part = posterior.predict(sites.select(rows));
      scatter(part.mean(), rows, mean);
      scatter(part.sdField(), rows, sdField);
      scatter(part.sdObservation(), rows, sdObservation);
    }
  }

  private static void scatter(double[] part, int[] rows, double[] all) {
    for (int k = 0; k < rows.length; k++) {
      all[rows[k]] = part[k];
    }
  }
}
