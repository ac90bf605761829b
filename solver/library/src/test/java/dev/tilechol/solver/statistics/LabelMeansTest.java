package dev.tilechol.solver.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import org.junit.jupiter.api.Test;

class LabelMeansTest {
  @Test
  void variablesOfOtherLevelsNeedTheirOwnMeans() {
    String[] metals = {"lead", "zinc", "lead", "zinc", "lead", "zinc"};
    Points points =
        Points.euclidean(new double[] {0, 0, 1, 1, 2, 2}).named("x").withLabels("metal", metals);
    double[] values = {0.1, 100.2, -0.3, 99.9, 0.2, 100.4};
    Covariance covariance =
        Covariance.parse("coregion(metal; sd=[1,1], correlation=[0.5]) * exponential(x; range=1)");
    try (Solver solver = Solver.builder().build()) {
      assertThatThrownBy(() -> GaussianProcess.of(points, values).condition(solver, covariance))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("lead", "\"metal\" a covariate");
      assertThat(
              GaussianProcess.of(Sites.of(points).withCategories("metal", metals), values)
                  .condition(solver, covariance)
                  .coefficients()
                  .get(1)
                  .estimate())
          .isCloseTo(100, within(0.5));
    }
  }
}
