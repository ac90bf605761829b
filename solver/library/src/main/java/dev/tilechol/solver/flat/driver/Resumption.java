package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.storage.Checkpoint;
import dev.tilechol.solver.flat.storage.CheckpointIdentity;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Prepares a factorization from its checkpoint. What the user left to the solver is taken from
 * there, since the version that made it may have had other defaults.
 *
 * @param foreign whether the folder holds the checkpoint of another matrix
 */
record Resumption(Path folder, TiledInput input, CheckpointIdentity identity, boolean foreign) {
  static FlatMethod from(
      CheckpointFolder folder, SolverContext context, InputMatrix matrix, double tolerance) {
    Resumption plan = in(folder.path(), context, matrix, tolerance);
    if (plan.foreign && folder.followsFit()) {
      plan = in(folder.standIn(plan.input.fingerprint()), context, matrix, tolerance);
    }
    var checkpoint = Checkpoint.open(plan.folder, plan.identity, tolerance, context.ranks());
    TileLayout layout = plan.identity.layout().withCoarseFirst(plan.input.tiled().isCoarseFirst());
    return new FlatMethod(context, plan.input, layout, checkpoint.tolerance(), checkpoint);
  }

  private static Resumption in(
      Path folder, SolverContext context, InputMatrix matrix, double tolerance) {
    Settings settings = context.settings();
    Optional<CheckpointIdentity> saved = Checkpoint.identityIn(folder, context.ranks());
    Optional<TileLayout> old =
        saved.map(CheckpointIdentity::layout).filter(l -> l.tiling().n() == matrix.size());
    OptionalInt tileSize =
        settings.tileSize().isEmpty() && old.isPresent()
            ? OptionalInt.of(old.get().tiling().tileSize())
            : settings.tileSize();
    TiledInput usual = TiledInput.agreed(context, matrix, tileSize, tolerance);
    TiledInput input = saved.map(identity -> inOrderOf(identity, usual)).orElse(usual);
    TileLayout layout =
        old.filter(l -> (long) l.processRows() * l.processColumns() == context.ranks().count())
            .map(l -> LayoutChoice.like(l, input.tiled().tiling(), settings))
            .orElseGet(() -> LayoutChoice.of(context, input.tiled()));
    var identity =
        new CheckpointIdentity(
            input.orderedFingerprint(),
            layout,
            settings.tolerance().orElse(Double.NaN),
            settings.seed());
    boolean foreign = saved.isPresent() && saved.get().matrix() != identity.matrix();
    return new Resumption(folder, input, identity, foreign);
  }

  /** A checkpoint does not state its order, but its fingerprint tells the two apart. */
  private static TiledInput inOrderOf(CheckpointIdentity saved, TiledInput usual) {
    TiledMatrix tiled = usual.tiled();
    if (!(tiled instanceof PointMatrix) || usual.orderedFingerprint() == saved.matrix()) {
      return usual;
    }
    TiledInput other = usual.arranged(tiled.tiling().tileSize(), !tiled.isCoarseFirst());
    return other.orderedFingerprint() == saved.matrix() ? other : usual;
  }
}
