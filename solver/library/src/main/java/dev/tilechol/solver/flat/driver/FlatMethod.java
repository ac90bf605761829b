package dev.tilechol.solver.flat.driver;

import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.flat.storage.Checkpoint;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The flat factorization, prepared for one matrix: in its order, its tiles and its layout. */
public final class FlatMethod implements FactorizationMethod {
  private final SolverContext context;
  private final TiledInput input;
  private final TileLayout layout;
  private final double startingTolerance;
  private final @Nullable Checkpoint checkpoint;
  private final MemoryModel memory;

  FlatMethod(
      SolverContext context,
      TiledInput input,
      TileLayout layout,
      double startingTolerance,
      @Nullable Checkpoint checkpoint) {
    this.context = context;
    this.input = input;
    this.layout = layout;
    this.startingTolerance = startingTolerance;
    this.checkpoint = checkpoint;
    memory = new MemoryModel(context.ranks(), input.tiled());
  }

  /** Chooses the tiles and their order, or takes them from the checkpoint; collective. */
  public static FlatMethod of(
      SolverContext context,
      InputMatrix matrix,
      double tolerance,
      @Nullable CheckpointFolder checkpoint) {
    return checkpoint == null
        ? afresh(
            context,
            TiledInput.agreed(context, matrix, context.settings().tileSize(), tolerance),
            tolerance)
        : Resumption.from(checkpoint, context, matrix, tolerance);
  }

  /** As {@link #of}, but never with a coarse tile first. */
  public static FlatMethod inKdOrder(SolverContext context, InputMatrix matrix, double tolerance) {
    // What is to stay dense never gets a coarse tile.
    return afresh(
        context, TiledInput.agreed(context, matrix, context.settings().tileSize(), 0), tolerance);
  }

  private static FlatMethod afresh(SolverContext context, TiledInput input, double tolerance) {
    return new FlatMethod(context, input, LayoutChoice.of(context, input.tiled()), tolerance, null);
  }

  /** The tiles, the process grid and the lookahead that were chosen. */
  public TileLayout layout() {
    return layout;
  }

  @Override
  public String name() {
    return "flat";
  }

  @Override
  public double startingTolerance() {
    return startingTolerance;
  }

  @Override
  public Estimate estimate() {
    return DryRun.of(context, input.tiled(), startingTolerance);
  }

  @Override
  public Optional<LimitException> refusal(double tolerance) {
    return memory.refusal(tolerance);
  }

  @Override
  public Outcome attempt(double tolerance, boolean recorded) {
    var tiles = DistributedTiles.empty(context.ranks(), layout);
    var compression = new Compression(tolerance, context.settings().seed());
    var run =
        new CholeskyRun(
            input.tiled(),
            compression,
            tiles,
            recorded ? context::recording : null,
            checkpoint,
            memory::watch);
    return switch (withinHeap(run)) {
      case CholeskyRun.BadPivot(int position, boolean exact) ->
          new BrokeDown(input.tiled().inputRow(position), exact);
      case CholeskyRun.Finished(List<RunTotals> totals, int resumedColumns) -> {
        if (resumedColumns > 0) {
          context.warn(
              "resumed from the checkpoint, which held "
                  + resumedColumns
                  + " of "
                  + layout.tileCount()
                  + " tile columns; the timings cover only the rest.");
        }
        yield new Factored(
            new FlatFactorization(tiles, compression, input),
            recorded ? run.report(context, totals) : null);
      }
    };
  }

  private CholeskyRun.Ending withinHeap(CholeskyRun run) {
    try {
      return run.run();
    } catch (OutOfMemoryError e) {
      throw memory.outgrown();
    }
  }

  @Override
  public OptionalDouble afterBreakdown(double tolerance) {
    return FlatTolerances.afterBreakdown(tolerance);
  }

  @Override
  public OptionalDouble afterError(double tolerance, double wantedShare) {
    return FlatTolerances.afterError(tolerance, wantedShare);
  }
}
