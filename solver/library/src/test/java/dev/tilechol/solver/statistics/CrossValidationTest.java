package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.statistics.DenseProcess.ones;
import static dev.tilechol.solver.statistics.DenseProcess.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Folds;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrossValidationTest {
  private static final int N = 500;
  private static final Covariance MODEL = Matern.of(1, 0.1, 1.5).withNugget(0.02);

  /** The last 20 rows repeat the first 10 places. */
  private final Points points =
      Points.euclidean(uniform(N, 1), uniform(N, 2))
          .select(IntStream.range(0, N).map(i -> i < N - 20 ? i : i % 10).toArray());

  private final double[] height = uniform(N, 3);
  private final double[] noise = Arrays.stream(uniform(N, 4)).map(u -> u / 20).toArray();
  private final double[] values = DenseProcess.draw(MODEL.over(points, noise), 5);

  @ParameterizedTest
  @CsvSource({"FLAT, 1", "NESTED, 1", "NESTED, 3"})
  void everyKindOfFoldMatchesDenseKrigingWithoutIt(FactorizationKind kind, int ranks) {
    // This row all but decides the slope, so its fold is too delicate for the short way.
    height[30] = 2000;
    String[] labels = new String[N];
    Arrays.setAll(labels, i -> i < 300 ? "large" : i < 480 ? "small" + i % 9 : "");
    try (Solver solver = Solver.builder().factorization(kind).accuracy(1e-6).ranks(ranks).build()) {
      GaussianProcess process = GaussianProcess.of(sites(), values).condition(solver, MODEL);
      List<Integer> done = new ArrayList<>();
      Prediction each = process.crossValidate(Folds.leaveOneOut(), done::add);
      assertThat(done).isEqualTo(IntStream.rangeClosed(1, N - 20).boxed().toList());
      matchesDense(each, 77);
      matchesDense(each, 30);
      matchesDense(each, 3, 483, 493);

      Prediction labelled = process.crossValidate(Folds.byLabel(labels));
      matchesDense(labelled, IntStream.range(0, 300).toArray());
      matchesDense(labelled, IntStream.range(300, 480).filter(i -> i % 9 == 4).toArray());
      assertThat(labelled.score(values).count()).isEqualTo(480);
    }
  }

  @Test
  void leavingOneOutSkipsJustTheRowsWithALoneCategory() {
    String[] soil = new String[N];
    Arrays.setAll(soil, i -> i == 50 ? "chalk" : i == 483 ? "peat" : i % 2 == 0 ? "sand" : "clay");
    try (Solver solver = Solver.builder().build()) {
      double[] mean =
          GaussianProcess.of(sites().withCategories("soil", soil), values)
              .condition(solver, MODEL)
              .crossValidate(Folds.leaveOneOut())
              .mean();
      assertThat(IntStream.range(0, N).filter(i -> Double.isNaN(mean[i]))).containsExactly(50, 483);
    }
  }

  @Test
  void inCokrigingOneVariableIsLeftOutWithItsOwnNugget() {
    String[] metal = new String[N];
    Arrays.setAll(metal, i -> i < N - 20 ? "lead" : "zinc");
    Points both = points.withLabels("metal", metal);
    Covariance model =
        Covariance.parse(
            "coregion(metal; sd=[1,2], correlation=[0.8]) * exponential(x,y; range=0.2)"
                + " + white(metal; variance=[0.1,0.4])");
    int[] others = IntStream.range(0, N).filter(i -> i != 483 && i != 493).toArray();
    try (Solver solver = Solver.builder().accuracy(1e-6).build()) {
      Prediction held =
          GaussianProcess.of(both, values)
              .condition(solver, model)
              .crossValidate(Folds.leaveOneOut());
      Prediction refitted =
          GaussianProcess.of(both.select(others), Vectors.pick(values, others))
              .condition(solver, model)
              .predict(both.select(new int[] {483}));
      assertThat(held.mean()[483]).isCloseTo(refitted.mean()[0], within(1e-5));
      assertThat(held.sdField()[483]).isCloseTo(refitted.sdField()[0], within(1e-5));
    }
  }

  @Test
  void blocksStayWholeAtAllTimesWhenTheyAreDealt() {
    Points grid = Points.grid(900, 2).withTime(uniform(900, 1));
    assertThat(new FoldAssignment(grid, Folds.byBlock(0.1)).rows())
        .hasSize(100)
        .allMatch(rows -> rows.length == 9 && rows[8] == rows[0] + 62);
    List<int[]> dealt = new FoldAssignment(grid, Folds.byBlock(0.1).dealtInto(4, 1)).rows();
    assertThat(dealt).hasSize(4).allMatch(rows -> rows.length == 225);
    assertThat(dealt)
        .allMatch(
            rows ->
                Arrays.stream(rows).map(i -> i / 90 * 10 + i % 30 / 3).distinct().count() == 25);
  }

  @ParameterizedTest
  @CsvSource({"0, 40", "60, 20"})
  void blocksOnTheGlobeAreMeasuredInKilometres(double latitude, int blocks) {
    // Twice around, since any longitude is valid. The band's middle is at the given latitude.
    double[] lon = Vectors.of(i -> i - 360, 720);
    Points circle = Points.lonLat(lon, Vectors.of(_ -> latitude - 4.5, 720));
    assertThat(new FoldAssignment(circle, Folds.byBlock(1000)).count()).isEqualTo(blocks);
  }

  @Test
  void foldsThatLeaveNothingAreRefused() {
    var refusal = assertThatExceptionOfType(BadInputException.class);
    refusal
        .isThrownBy(() -> new FoldAssignment(points, Folds.byBlock(2)))
        .withMessageContaining("one block");
    refusal
        .isThrownBy(() -> new FoldAssignment(points, Folds.byLabel(new String[] {"a", "b"})))
        .withMessageContaining("500 labels");
  }

  private Sites sites() {
    return Sites.of(points).withCovariate("height", height).withNoise(noise);
  }

  private void matchesDense(Prediction held, int... fold) {
    int[] others = IntStream.range(0, N).filter(i -> Arrays.binarySearch(fold, i) < 0).toArray();
    int[] order = IntStream.concat(Arrays.stream(others), Arrays.stream(fold)).toArray();
    var dense =
        new DenseProcess(
            MODEL.over(points.select(order), Vectors.pick(noise, order)),
            new double[][] {ones(N), Vectors.pick(height, order)},
            Vectors.pick(values, others));
    SimpleMatrix errors = dense.errorCovariance();
    double[] mean = dense.mean();
    for (int k = 0; k < fold.length; k++) {
      int row = fold[k];
      double sd = Math.sqrt(errors.get(k, k));
      // The accuracy bounds the factor's distortion, and that these errors in standard deviations.
      var close = within(1e-5 * sd);
      assertThat(held.mean()[row]).isCloseTo(mean[k], close);
      assertThat(held.sdObservation()[row]).isCloseTo(sd, close);
      assertThat(held.sdField()[row])
          .isCloseTo(Math.sqrt(sd * sd - MODEL.nugget() - noise[row]), close);
    }
  }
}
