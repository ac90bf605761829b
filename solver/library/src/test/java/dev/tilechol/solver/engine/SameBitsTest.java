package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.job.Job;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.api.Multicast;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.factorization.Settings;
import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SameBitsTest {
  @Property(seed = "1", tries = 8)
  void theThreadCountAndTheMulticastChangeNoBit(
      @ForAll @IntRange(min = 200, max = 700) int n,
      @ForAll @IntRange(min = 50, max = 200) int tileSize,
      @ForAll @IntRange(min = 1, max = 4) int ranks,
      @ForAll @IntRange(min = 2, max = 5) int threads,
      @ForAll Multicast multicast) {
    SolverBuilder builder = Solver.builder().tileSize(tileSize).ranks(ranks);
    List<Double> alone = results(builder.threads(1).build(), n);

    assertThat(results(builder.threads(threads).multicast(multicast).build(), n)).isEqualTo(alone);
  }

  /** The larger tiles are factored by halves. */
  @ParameterizedTest
  @ValueSource(ints = {600, 800})
  void tasksLargeEnoughToSplitChangeNoBit(int tileSize) {
    SolverBuilder builder = Solver.builder().tileSize(tileSize);
    List<Double> alone = results(builder.threads(1).build(), 1800);

    assertThat(results(builder.threads(4).build(), 1800)).isEqualTo(alone);
  }

  @Test
  void aStressedTransportChangesNoBit() {
    Solver plain = Solver.builder().tileSize(64).ranks(4).processGrid(2, 2).threads(2).build();
    Settings settings = Engine.of(plain).settings();
    List<Double> expected = results(plain, 500);

    assertThat(results(Engine.open(() -> Job.stressed(4, 1), settings), 500)).isEqualTo(expected);
  }

  /** Tiles of several block columns, whole and halved, on a link so slow that they leave early. */
  @ParameterizedTest
  @ValueSource(ints = {300, 800})
  void earlyPiecesAndLearnedTreesChangeNoBit(int tileSize) {
    SolverBuilder builder = Solver.builder().tileSize(tileSize).ranks(3).threads(1);
    Solver slow = builder.perturb("bandwidth=200MB/s").build();
    Settings settings = Engine.of(slow).settings();
    slow.close();
    Solver plain = builder.disable(Method.EARLY_BIRD).disable(Method.ONLINE_TREES).build();

    assertThat(results(Engine.open(() -> Job.stressed(3, 1), settings), 3 * tileSize))
        .isEqualTo(results(plain, 3 * tileSize));
  }

  @Test
  void theSeedDoesChangeTheBits() {
    SolverBuilder builder = Solver.builder().tileSize(100).tolerance(1e-6);

    assertThat(results(builder.seed(1).build(), 500))
        .isNotEqualTo(results(builder.seed(2).build(), 500));
  }

  private static List<Double> results(Solver solver, int n) {
    SymmetricMatrix matrix = Matern.of(2, 0.2, 0.8).withNugget(0.1).over(Dense.scattered(n, 2, 1));
    double[] b = Dense.noise(n, 2);
    try (solver) {
      Factor factor = Engine.of(solver).factor(matrix);
      double[] whitened = factor.solveL(b);
      Projection sites =
          factor.project(new double[][] {{0.1, 2, 4}, {3, 1, 0.5}}, new double[][] {whitened});
      double[] figures = {
        factor.logDeterminant(),
        factor.accuracy().residual(),
        factor.likelihoodError(whitened).total()
      };
      return List.of(
              figures,
              factor.solve(b),
              factor.multiplyL(b),
              sites.squaredNorms(),
              sites.products()[0])
          .stream()
          .flatMapToDouble(DoubleStream::of)
          .boxed()
          .toList();
    }
  }
}
