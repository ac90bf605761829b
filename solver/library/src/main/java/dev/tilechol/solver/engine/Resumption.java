package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.storage.Checkpoint;
import dev.tilechol.solver.storage.Identity;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Sets factorizations up from their checkpoints. A program that runs again factors the same
 * matrices in the same order, so each has a numbered folder. What the user left to the solver is
 * taken from the checkpoint, since the version that made it may have had other defaults.
 */
final class Resumption {
  private final Engine engine;
  private final Settings settings;
  private int opened;
  private volatile boolean followsFit;

  private record Plan(Path folder, Problem problem, Identity identity, boolean foreign) {}

  Resumption(Engine engine, Settings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  /** From now on, matrices may have fitted parameters, whose last digits vary between versions. */
  void followFit() {
    followsFit = true;
  }

  Factoring next(Path root, SymmetricMatrix matrix, double tolerance) {
    String name = "factor-" + (opened + 1);
    Plan plan = plan(root.resolve(name), matrix, tolerance);
    if (plan.foreign() && followsFit) {
      String digest = Long.toHexString(plan.problem().fingerprint());
      plan = plan(root.resolve(name + "-" + digest), matrix, tolerance);
    }
    var checkpoint = Checkpoint.open(plan.folder(), plan.identity(), tolerance, engine.ranks());
    opened++;
    return new Factoring(
        engine,
        plan.problem(),
        plan.identity().layout().withCoarseFirst(plan.problem().tiled().isCoarseFirst()),
        checkpoint.tolerance(),
        checkpoint);
  }

  private Plan plan(Path folder, SymmetricMatrix matrix, double tolerance) {
    Optional<Identity> saved = Checkpoint.identityIn(folder, engine.ranks());
    Optional<TileLayout> old =
        saved.map(Identity::layout).filter(l -> l.tiling().n() == matrix.size());
    OptionalInt tileSize =
        settings.tileSize().isEmpty() && old.isPresent()
            ? OptionalInt.of(old.get().tiling().tileSize())
            : settings.tileSize();
    Problem usual = engine.prepare(matrix, tileSize, tolerance);
    Problem problem = saved.map(identity -> inOrderOf(identity, usual)).orElse(usual);
    Tiling tiling = problem.tiled().tiling();
    TileLayout layout =
        old.filter(l -> (long) l.processRows() * l.processColumns() == engine.ranks().count())
            .map(l -> settings.layout(tiling, l))
            .orElseGet(() -> engine.layout(problem.tiled()));
    var identity =
        new Identity(
            problem.orderedFingerprint(),
            layout,
            settings.tolerance().orElse(Double.NaN),
            settings.seed());
    boolean foreign = saved.isPresent() && saved.get().matrix() != identity.matrix();
    return new Plan(folder, problem, identity, foreign);
  }

  /** A checkpoint does not state its order, but its fingerprint tells the two apart. */
  private static Problem inOrderOf(Identity saved, Problem usual) {
    TiledMatrix tiled = usual.tiled();
    if (!(tiled instanceof PointMatrix) || usual.orderedFingerprint() == saved.matrix()) {
      return usual;
    }
    Problem other = usual.arranged(tiled.tiling().tileSize(), !tiled.isCoarseFirst());
    return other.orderedFingerprint() == saved.matrix() ? other : usual;
  }
}
