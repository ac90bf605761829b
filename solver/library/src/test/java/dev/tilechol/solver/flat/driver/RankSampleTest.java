package dev.tilechol.solver.flat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.profile.Profile;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class RankSampleTest {
  @Test
  void aThinnedSampleErrsLowByLessThanHalf() {
    SymmetricMatrix matrix = Matern.of(1, 0.1, 0.5).withNugget(0.01).over(Points.grid(65536, 2));
    var tiled =
        TiledInput.of(new InputMatrix(matrix), OptionalInt.of(1024), 1e-8, 1, Profile.DEFAULT)
            .tiled();
    try (Solver solver = Solver.builder().build()) {
      var ranks = Engine.of(solver).context().ranks();
      double whole = new RankSample(ranks, tiled, 1e-8).width();

      assertThat(RankSample.thinned(ranks, tiled, 1e-8).width()).isBetween(whole / 2, whole);
    }
  }
}
