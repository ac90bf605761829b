package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.statistics.DenseProcess.ones;
import static dev.tilechol.solver.statistics.DenseProcess.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.ParameterEstimate;
import dev.tilechol.solver.api.Solver;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FormulaFitTest {
  private static final Covariance TWO_VARIABLES =
      Covariance.parse(
          "coregion(metal; sd=[1,300], correlation=[-0.7]) * exponential(x,y; range=0.2)"
              + " + white(metal; variance=[0.2,20000])");
  private static final FitOptions COKRIGING =
      options("coregion(metal) * exponential(x,y) + white(metal)");

  @AutoClose private final Solver solver = Solver.builder().build();

  @Test
  void recoversTwoTermsOfOneKind() {
    Covariance truth =
        Covariance.parse(
                "gaussian(x,y; variance=1, range=0.03) + gaussian(x,y; variance=3, range=0.2)")
            .withNugget(0.05);
    recovers(truth, scattered(350), options("gaussian(x,y) + gaussian(x,y)"), 5);
  }

  @Test
  void recoversTwoVariablesInOtherUnits() {
    recovers(TWO_VARIABLES, labelled(200, 2), COKRIGING, 6);
  }

  @Test
  void findsAPeriodThatWasLeftOut() {
    Points times = Points.euclidean(uniform(120, 1)).named("t");
    Covariance truth =
        Covariance.parse("periodic(t; variance=2, period=0.07, scale=1)").withNugget(0.1);
    GaussianProcess process = recovers(truth, times, options("periodic(t)"), 4);

    // The standard error of a period is about that of the likelihood's own curvature.
    ParameterEstimate period = process.fit().orElseThrow().estimates().get(1);
    double error = period.standardError().orElseThrow();
    double drop = 0;
    for (double side : new double[] {-error, error}) {
      Covariance moved = process.covariance().with("period", period.parameter().value() + side);
      drop += process.likelihood().value() - likelihood(observe(truth, times), moved);
    }
    assertThat(drop).isCloseTo(1, within(0.2));
  }

  @Test
  void theEstimateOfAFormulaIsTheDenseMaximum() {
    Points points = labelled(70, 2);
    double[] z = DenseProcess.draw(TWO_VARIABLES.over(points), 5);
    GaussianProcess process = GaussianProcess.of(points, z).fit(solver, COKRIGING.reml());
    new DenseMaximum(process, c -> c.over(points), z, true, ones(z.length)).check(6);
  }

  @Test
  void theNestedFactorizationOnRanksGivesTheSameFit() {
    Observations data = observe(TWO_VARIABLES, labelled(100, 2));
    List<ParameterEstimate> flat = data.fit(solver, COKRIGING).fit().orElseThrow().estimates();
    try (Solver ranks = Solver.builder().factorization(FactorizationKind.NESTED).ranks(2).build()) {
      List<ParameterEstimate> nested = data.fit(ranks, COKRIGING).fit().orElseThrow().estimates();
      for (int i = 0; i < flat.size(); i++) {
        double error = flat.get(i).standardError().orElseThrow();
        assertThat(nested.get(i).parameter().value())
            .isCloseTo(flat.get(i).parameter().value(), within(0.02 * error));
        assertThat(nested.get(i).standardError().orElseThrow())
            .isCloseTo(error, withinPercentage(2));
      }
    }
  }

  @Test
  void aTermTooManyVanishesAndLeavesTheSimplerFit() {
    Covariance truth = Covariance.parse("gaussian(x,y; variance=1, range=0.2)").withNugget(0.1);
    Observations data = observe(truth, scattered(60));
    String twice = "gaussian(x,y; range=0.2) + gaussian(x,y; range=0.2)";
    GaussianProcess two = data.fit(solver, options(twice).fix("range"));
    GaussianProcess one = data.fit(solver, options("gaussian(x,y; range=0.2)").fix("1.range"));

    Fit fit = two.fit().orElseThrow();
    assertThat(fit.estimates()).filteredOn(ParameterEstimate::atBound).hasSize(1);
    assertThat(two.covariance().variance())
        .isCloseTo(one.covariance().variance(), withinPercentage(2));
    assertThat(fit.aic(two.likelihood()))
        .isCloseTo(one.fit().orElseThrow().aic(one.likelihood()) + 2, within(1e-3));
  }

  @Test
  void namesFixSingleParameters() {
    Observations data =
        observe(
            Covariance.parse(
                    "coregion(metal; sd=[1,2,3], correlation=[0.5,0.2,0.6])"
                        + " * exponential(x,y; range=[0.2,0.4])")
                .withNugget(0.1),
            labelled(25, 3));
    FitOptions options =
        options("coregion(metal; correlation=[0,0,0.6]) * exponential(x,y; range=[0.25,1])");
    GaussianProcess process = data.fit(solver, options.fix("1.range.x", "1.correlation.b.c"));

    assertThat(process.fit().orElseThrow().converged()).isTrue();
    assertThat(process.fit().orElseThrow().estimates()).hasSize(7);
    assertThat(value(process.covariance(), "1.range.x")).isEqualTo(0.25);
    assertThat(value(process.covariance(), "1.correlation.b.c")).isEqualTo(0.6);
    assertThat(process.fit().orElseThrow().practicalRanges().get("1.range.x"))
        .isCloseTo(0.25 * Math.log(20), within(1e-12));
    var refusal = assertThatExceptionOfType(BadInputException.class);
    refusal
        .isThrownBy(() -> data.fit(solver, options.fix("2.range")))
        .withMessageContainingAll("2.range", "1.range.y");
    refusal
        .isThrownBy(() -> data.fit(solver, options.fix("sd")))
        .withMessageContaining("no value for 1.sd.a");
  }

  /** No estimate misses by more than chance allows, and twice the gain over the truth is a χ². */
  private GaussianProcess recovers(
      Covariance truth, Points points, FitOptions options, int parameters) {
    Observations data = observe(truth, points);
    GaussianProcess process = data.fit(solver, options);
    Fit fit = process.fit().orElseThrow();
    assertThat(fit.converged()).isTrue();
    assertThat(fit.estimates()).hasSize(parameters);
    for (ParameterEstimate estimate : fit.estimates()) {
      CovarianceParameter found = estimate.parameter();
      double wanted = value(truth.withLabelsOf(points), found.name());
      double miss =
          found.kind() == ParameterKind.CORRELATION
              ? found.value() - wanted
              : found.value() * Math.log(found.value() / wanted);
      assertThat(estimate.standardError().orElseThrow())
          .as(found.name())
          .isBetween(Math.abs(miss) / 3, Math.abs(wanted));
    }
    double gain = process.likelihood().value() - likelihood(data, truth);
    assertThat(RegularizedGamma.Q.value(parameters / 2.0, gain)).isBetween(0.001, 0.999);
    return process;
  }

  private double likelihood(Observations data, Covariance covariance) {
    return data.condition(solver, covariance).likelihood().value();
  }

  private static double value(Covariance covariance, String name) {
    return covariance.parameters(name).getFirst().value();
  }

  private static FitOptions options(String formula) {
    return FitOptions.from(Covariance.parse(formula));
  }

  private static Observations observe(Covariance truth, Points points) {
    return GaussianProcess.of(points, DenseProcess.draw(truth.over(points), 5));
  }

  private static Points scattered(int n) {
    return Points.euclidean(uniform(n, 1), uniform(n, 2));
  }

  /** Each place once for each of the labels a, b and so on. */
  private static Points labelled(int places, int labels) {
    String[] names = new String[places * labels];
    Arrays.setAll(names, i -> Character.toString('a' + i % labels));
    return scattered(places)
        .select(IntStream.range(0, names.length).map(i -> i / labels).toArray())
        .withLabels("metal", names);
  }
}
