package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Solver;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class ClosedFormsTest {
  /** The exponential kernel on a line is a Markov chain. This n is past where n² fits an int. */
  @Test
  void pointsOnALine() {
    int n = 48_000;
    double range = 7;
    double p = Math.exp(-1 / range);
    var points = Points.euclidean(IntStream.range(0, n).asDoubleStream().toArray());
    double[] ones = new double[n];
    Arrays.fill(ones, 1);
    try (Solver solver = Solver.builder().tileSize(400).build()) {
      Factor factor =
          Engine.of(solver).factor(Covariance.of(Kernel.EXPONENTIAL, 1, range).over(points));
      double[] whitened = factor.solveL(ones);
      double error = 2 * factor.likelihoodError(whitened).total();

      assertThat(error).isLessThan(1e-4);
      assertThat(factor.logDeterminant()).isCloseTo((n - 1) * Math.log1p(-p * p), within(error));
      assertThat(Dense.dot(whitened, whitened))
          .isCloseTo(1 + (n - 1) * (1 - p) / (1 + p), within(error));
    }
  }

  /** The gaussian kernel on a grid is the Kronecker square of that on one axis. */
  @Test
  void gaussianKernelOnASquareGrid() {
    int side = 56;
    double nugget = 0.01;
    Covariance covariance = Covariance.of(Kernel.GAUSSIAN, 1, 0.1);
    var axis = covariance.withNugget(1).over(Points.grid(side, 1));
    double[] eigenvalues =
        SimpleMatrix.wrap(Dense.of(axis).a()).eig().getEigenvalues().stream()
            .mapToDouble(shifted -> shifted.real - 1)
            .toArray();
    double expected =
        Arrays.stream(eigenvalues)
            .flatMap(a -> Arrays.stream(eigenvalues).map(b -> Math.log(a * b + nugget)))
            .sum();
    try (Solver solver = Solver.builder().ranks(2).build()) {
      Cholesky factor =
          solver.factor(covariance.withNugget(nugget).over(Points.grid(side * side, 2)));

      assertThat(factor.accuracy().logDeterminantError()).isLessThan(1e-3);
      assertThat(factor.logDeterminant())
          .isCloseTo(expected, within(factor.accuracy().logDeterminantError()));
      assertThat(factor.tiles().lowRank()).isPositive();
    }
  }
}
