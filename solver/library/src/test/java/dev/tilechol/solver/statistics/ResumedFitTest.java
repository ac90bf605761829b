package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.statistics.DenseProcess.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Solver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumedFitTest {
  private static final int N = 80;
  private static final int CUT = 15;

  private final Points points = Points.euclidean(uniform(N, 1), uniform(N, 2));
  private final double[] values =
      DenseProcess.draw(Matern.of(1, 0.2, 0.5).withNugget(0.2).over(points), 3);
  private final AtomicLong calls = new AtomicLong();
  private final FitOptions options =
      FitOptions.from(Covariance.custom(1, 1, this::countedExponential));

  @TempDir Path folder;

  @Test
  void goesOnAfterItsLastEvaluationToTheSameBits() {
    Covariance whole = fit(folder.resolve("whole"), values, options);
    cutShort();
    List<Long> callsByStep = new ArrayList<>();
    calls.set(0);
    Covariance resumed =
        fit(folder, values, options.onStep(_ -> callsByStep.add(calls.getAndSet(0))));
    assertThat(resumed).isEqualTo(whole);
    // A factorization asks for the correlation of every pair of points.
    assertThat(callsByStep.subList(0, CUT)).allMatch(count -> count < N);
    assertThat(callsByStep.get(CUT)).isGreaterThan(N * N / 4);
  }

  @Test
  void goesOnFromWithinTheApproximationToTheSameBits() {
    Points many = Points.euclidean(uniform(1700, 1));
    Observations data =
        GaussianProcess.of(
            many, DenseProcess.draw(Matern.of(1, 0.02, 0.5).withNugget(0.2).over(many), 3));
    Covariance whole = fit(folder.resolve("whole"), data, options);
    cutShort(data);
    assertThat(folder.resolve("fit.journal"))
        .content()
        .contains("approximation")
        .doesNotContain("rows at");
    assertThat(fit(folder, data, options)).isEqualTo(whole);
  }

  @Test
  void computesDamagedWeightsAgainAndLeavesNoneBehind() throws IOException {
    Covariance whole = fit(folder.resolve("whole"), values, options);
    cutShort();
    assertThat(weightFiles()).isNotEmpty();
    for (Path file : weightFiles()) {
      byte[] bytes = Files.readAllBytes(file);
      bytes[20] ^= 1;
      Files.write(file, bytes);
    }
    assertThat(fit(folder, values, options)).isEqualTo(whole);
    assertThat(weightFiles()).isEmpty();
  }

  private List<Path> weightFiles() throws IOException {
    try (var files = Files.list(folder)) {
      return files.filter(file -> file.toString().contains("fit.weights")).toList();
    }
  }

  @Test
  void refusesTheCheckpointOfAnotherProblem() {
    cutShort();
    refuses(values, options.reml(), "another problem");
    values[5] += 1e-9;
    refuses(values, options, "another problem");
  }

  @Test
  void passesOverAFactorOfOtherEstimates() throws IOException {
    Covariance whole = fit(folder.resolve("whole"), values, options);
    try (Solver solver = Solver.builder().checkpoint(folder).build()) {
      solver.factor(whole.withRange(whole.range() * (1 + 1e-9)).over(points)).close();
    }
    Path earlier = folder.resolve("factor-1/rank-0/manifest");
    byte[] manifest = Files.readAllBytes(earlier);

    assertThat(fit(folder, values, options)).isEqualTo(whole);
    assertThat(earlier).hasBinaryContent(manifest);
  }

  @Test
  void refusesADamagedCheckpoint() throws IOException {
    cutShort();
    Path journal = folder.resolve("fit.journal");
    String text = Files.readString(journal);
    for (String damaged : List.of(text.substring(0, 200), text.replaceFirst("\t-", "\t-1"), "x")) {
      Files.writeString(journal, damaged);
      refuses(values, options, "damaged");
    }
  }

  private void cutShort() {
    cutShort(GaussianProcess.of(points, values));
  }

  private void cutShort(Observations data) {
    FitOptions cut =
        options.onStep(
            step -> {
              if (step.number() == CUT) {
                throw new CancellationException();
              }
            });
    assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> fit(folder, data, cut));
  }

  private void refuses(double[] z, FitOptions other, String reason) {
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> fit(folder, z, other))
        .withMessageContainingAll("fit.journal", reason);
  }

  private Covariance fit(Path checkpoint, double[] z, FitOptions how) {
    return fit(checkpoint, GaussianProcess.of(points, z), how);
  }

  private static Covariance fit(Path checkpoint, Observations data, FitOptions how) {
    try (Solver solver = Solver.builder().checkpoint(checkpoint).build()) {
      return data.fit(solver, how).covariance();
    }
  }

  private double countedExponential(double x) {
    calls.incrementAndGet();
    return Math.exp(-x);
  }
}
