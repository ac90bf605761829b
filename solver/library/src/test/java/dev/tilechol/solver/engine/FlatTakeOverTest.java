package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.InputMatrix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlatTakeOverTest {
  @Test
  void theCommandThatAskedForTheNestedFactorizationResumesTheFlatOne(@TempDir Path folder) {
    SymmetricMatrix matrix = Matern.of(1, 0.2, 0.5).withNugget(0.1).over(Points.grid(400, 2));
    List<String> warnings = new ArrayList<>();
    SolverBuilder options =
        Solver.builder()
            .factorization(FactorizationKind.NESTED)
            .checkpoint(folder)
            .onWarning(warnings::add);
    Path epoch = folder.resolve("factor-1/rank-0/columns-3");
    try (Solver solver = options.build()) {
      var methods =
          MethodChoice.candidates(
              Engine.of(solver).context(),
              new InputMatrix(matrix),
              OptionalDouble.empty(),
              new CheckpointFolder(folder.resolve("factor-1"), false));
      attempt(methods.getFirst().get());
      assertThat(epoch).exists();
      attempt(methods.getLast().get());
      assertThat(epoch).doesNotExist();
    }
    try (Solver solver = options.build()) {
      assertThat(solver.factor(matrix).factorization()).isEqualTo(FactorizationKind.FLAT);
    }
    assertThat(warnings).singleElement().asString().contains("resumed", "tile columns");
  }

  private static void attempt(FactorizationMethod method) {
    assertThat(method.attempt(method.startingTolerance(), false))
        .isInstanceOf(FactorizationMethod.Factored.class);
  }
}
