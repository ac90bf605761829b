package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.instrumentation.api.Stage;
import dev.tilechol.instrumentation.stages.StageKind;
import dev.tilechol.instrumentation.stages.StageTimer;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.report.Layout;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SolverHeadroomTest {
  private static final SymmetricMatrix MATRIX =
      Matern.of(1, 0.1, 0.5).withNugget(0.01).over(Points.grid(900, 2));

  private final AtomicLong now = new AtomicLong();
  private final StageTimer timer = new StageTimer(now::get);

  private void spend(StageKind stage, int seconds) {
    timer.run(stage, () -> now.addAndGet(seconds * 1_000_000_000L));
  }

  private SolverHeadroom of(Solver solver, Cholesky factor) {
    return new SolverHeadroom(
        Engine.of(solver).context(), timer, new InputMatrix(MATRIX), (Factor) factor);
  }

  @Test
  void dryRunsTakeTheSolversOwnLayoutAndWaitForEnoughFactoring() {
    try (Solver solver =
            Solver.builder().ranks(2).threads(1).tileSize(64).processGrid(1, 2).build();
        Solver plain = Solver.builder().ranks(2).threads(1).build()) {
      Cholesky factor = solver.factor(MATRIX);
      assertThat(of(solver, factor).usualLayout()).isEmpty();

      spend(StageKind.FACTORING, 5);
      SolverHeadroom headroom = of(solver, factor);
      assertThat(headroom.flatOptions()).containsExactly("--tile-size", "--process-grid");
      assertThat(headroom.usualLayout())
          .contains(new Layout(plain.factor(MATRIX).tiles().size(), 2, 1, 1));
      assertThat(headroom.usualSeconds().orElseThrow()).isPositive();
      assertThat(headroom.nestedSeconds()).as("too few points for it").isEmpty();
      assertThat(headroom.amplerHeap()).isEmpty();

      spend(StageKind.ADVISING, 1);
      assertThat(of(solver, factor).usualLayout()).isEmpty();
    }
  }

  @Test
  void aToleranceIsNeverTradedForSpeed() {
    try (Solver solver = Solver.builder().tolerance(1e-10).tileSize(64).build()) {
      assertThat(of(solver, solver.factor(MATRIX)).flatOptions()).isEmpty();
    }
  }

  @Test
  void anAnalysisHasTheStagesUntilItIsAskedFor() {
    try (Solver solver = Solver.builder().build()) {
      solver.factor(MATRIX).close();
      Cholesky factor = solver.factor(MATRIX);
      assertThat(factor.analysis().orElseThrow().stages())
          .extracting(Stage::name)
          .containsSubsequence("ordering", "factoring", "checking")
          .doesNotContain("solving", "advising");
      factor.solve(new double[MATRIX.size()]);
      assertThat(factor.analysis().orElseThrow().stages())
          .anyMatch(stage -> stage.name().equals("solving"))
          .anyMatch(stage -> stage.name().equals("factoring") && stage.count() == 2);
    }
  }
}
