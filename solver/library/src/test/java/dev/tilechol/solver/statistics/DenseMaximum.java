package dev.tilechol.solver.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.ParameterEstimate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ejml.simple.SimpleMatrix;

/** Holds a fit against the dense likelihood's gradient and average information. */
@SuppressWarnings("ArrayRecordComponent")
record DenseMaximum(
    GaussianProcess process,
    Function<Covariance, SymmetricMatrix> matrix,
    double[] z,
    boolean reml,
    double[]... columns) {

  void check(int parameters) {
    Fit fit = process.fit().orElseThrow();
    assertThat(fit.converged()).isTrue();
    List<ParameterEstimate> inner = fit.estimates().stream().filter(e -> !e.atBound()).toList();
    assertThat(inner).hasSize(parameters);
    var gradient = new SimpleMatrix(parameters, 1);
    List<SimpleMatrix> derivatives = new ArrayList<>();
    for (ParameterEstimate estimate : inner) {
      String name = estimate.parameter().name();
      double value = estimate.parameter().value();
      double h = 1e-4 * value;
      SymmetricMatrix above = matrix.apply(process.covariance().with(name, value + h));
      SymmetricMatrix below = matrix.apply(process.covariance().with(name, value - h));
      gradient.set(derivatives.size(), (likelihood(above) - likelihood(below)) / (2 * h));
      derivatives.add(DenseProcess.dense(above).minus(DenseProcess.dense(below)).divide(2 * h));
    }
    SimpleMatrix inverse =
        new DenseProcess(matrix.apply(process.covariance()), columns, z)
            .averageInformation(derivatives)
            .invert();
    assertThat(gradient.dot(inverse.mult(gradient)) / 2).as("left to gain").isBetween(0.0, 1e-4);
    for (int i = 0; i < parameters; i++) {
      assertThat(inner.get(i).standardError().orElseThrow())
          .as(inner.get(i).parameter().name())
          .isCloseTo(Math.sqrt(inverse.get(i, i)), withinPercentage(2));
    }
  }

  private double likelihood(SymmetricMatrix a) {
    var answer = new DenseProcess(a, columns, z);
    return reml ? answer.restricted : answer.logLikelihood;
  }
}
