package dev.tilechol.solver.nested;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.comm.job.Job;
import dev.tilechol.dag.graph.GraphChecker;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.engine.Dense;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.factorization.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One rank is checked against dense answers elsewhere. Here, several must give what one does. */
class NestedRanksTest {
  private record Results(double logDeterminant, List<Double> bits) {}

  private static SolverBuilder nested(int ranks) {
    return Solver.builder()
        .factorization(FactorizationKind.NESTED)
        .ranks(ranks)
        .threads(ranks > 3 ? 1 : 2);
  }

  /** Half of the points lie along a line, where tiles have few neighbours, and half in a square. */
  private static SymmetricMatrix lineAndSquare(int n) {
    var random = new Random(1);
    double[] x =
        IntStream.range(0, n)
            .mapToDouble(i -> random.nextDouble() * (i % 2 == 0 ? -5 : 1))
            .toArray();
    double[] y = IntStream.range(0, n).mapToDouble(i -> i % 2 * random.nextDouble()).toArray();
    return Matern.of(2, 0.2, 0.5).withNugget(0.1).over(Points.euclidean(x, y));
  }

  /** The solves, a draw, the measured error and kriging, also at sites far from the data. */
  private static Results results(Solver solver, int n, int sites) {
    double[] b = Dense.noise(n, 2);
    double[][] siteAxes = {Dense.noise(sites, 3), Dense.noise(sites, 4)};
    try (solver) {
      Factor factor = Engine.of(solver).factor(lineAndSquare(n));
      assertThat(factor.factorization()).isEqualTo(FactorizationKind.NESTED);
      double[] whitened = factor.solveL(b);
      Projection kriged = factor.project(siteAxes, new double[][] {whitened});
      double[] figures = {
        factor.accuracy().distortion(), factor.quadraticCorrection(whitened), factor.tiles().bytes()
      };
      return new Results(
          factor.logDeterminant(),
          Stream.of(
                  figures,
                  whitened,
                  factor.solveLTransposed(b),
                  factor.solve(b),
                  factor.multiplyL(b),
                  kriged.squaredNorms(),
                  kriged.products()[0])
              .flatMapToDouble(DoubleStream::of)
              .boxed()
              .toList());
    }
  }

  /** Only the log-determinant is summed in another order. */
  private static void assertSame(Results results, Results alone) {
    assertThat(results.bits()).isEqualTo(alone.bits());
    assertThat(results.logDeterminant())
        .isCloseTo(alone.logDeterminant(), within(16 * Math.ulp(alone.logDeterminant())));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 2",
    "30, 5, 3",
    "150, 70, 11",
    "1000, 200, 2",
    "1000, 200, 7",
    "4500, 2100, 3"
  })
  void anyNumberOfRanksGivesTheBitsOfOne(int n, int sites, int ranks) {
    assertSame(results(nested(ranks).build(), n, sites), results(nested(1).build(), n, sites));
  }

  @Test
  void aStressedTransportChangesNoBit() {
    Solver plain = nested(4).build();
    Settings settings = Engine.of(plain).settings();
    Results expected = results(plain, 800, 100);
    assertThat(results(Engine.open(() -> Job.stressed(4, 1), settings), 800, 100))
        .isEqualTo(expected);
  }

  private static NestedPlan plan(int n, int ranks) {
    try (Solver solver = nested(ranks).build()) {
      var points = new InputMatrix(lineAndSquare(n)).geometry().orElseThrow();
      return NestedPlan.of(Engine.of(solver).context().ranks(), points, NestedPlan.LEAF_SIZE)
          .orElseThrow();
    }
  }

  @Test
  void aTraceGivesTheGraphBackAndEpochsAreEvenAndReadNoLaterOne() {
    NestedPlan plan = plan(3000, 5);
    assertThat(NearLists.parse(NearLists.text(plan.near()))).isDeepEqualTo(plan.near());
    var graph = new NestedGraph(plan);
    GraphChecker.check(graph, 5);
    var epochs = new Epochs(graph, 5);
    double[] work = new double[epochs.count()];
    graph.tasks(task -> work[epochs.of(task)] += graph.weight(task));
    double mean = Arrays.stream(work).average().orElseThrow();
    assertThat(Arrays.stream(work).max().orElseThrow()).isLessThan(1.1 * mean);
    graph.tasks(
        task ->
            graph.inputs(
                task,
                (producer, _) -> {
                  assertThat(epochs.of(producer)).isLessThanOrEqualTo(epochs.of(task));
                  assertThat(epochs.isReadFrom(epochs.of(task), producer)).isTrue();
                }));
  }

  @Test
  void unevenPointsAreSharedByWorkAndNotByCount() {
    try (Solver solver = nested(3).build()) {
      var run = ((Diagnosis) solver.factor(lineAndSquare(16_000)).analysis().orElseThrow()).run();
      double[] flops = run.recordings().stream().mapToDouble(Recording::flops).toArray();
      // By count, the last rank would have two thirds of the square: twice the mean.
      double mean = Arrays.stream(flops).average().orElseThrow();
      assertThat(Arrays.stream(flops).max().orElseThrow()).isLessThan(1.5 * mean);
    }
  }
}
