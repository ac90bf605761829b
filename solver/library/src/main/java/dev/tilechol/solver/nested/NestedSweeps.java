package dev.tilechol.solver.nested;

import dev.tilechol.solver.ranks.ParallelLoop;
import dev.tilechol.solver.ranks.Superstep;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Applies a nested factor L, and its inverses, in place. The vectors are the rows of a padded
 * block, which has a column for each position. A step changes only its own tile's columns, and
 * reads none that another tile of its colour changes, so the threads change no bit.
 */
record NestedSweeps(NestedFactor factor) {
  /** x ← L⁻¹ x. */
  List<Superstep> solve(Matrix x) {
    List<Superstep> steps = new ArrayList<>();
    for (TreeLevel level : factor.plan().levels()) {
      steps.addAll(byColour(level, x, this::whiten));
      steps.add(onSkeletons(-1, level, x));
    }
    steps.add(
        gather(
            x, () -> factor.ownNodes().mapToObj(node -> factor.column(node).redundantPositions())));
    return steps;
  }

  /** x ← L x: the steps of {@link #solve}, undone from the last to the first. */
  List<Superstep> multiply(Matrix x) {
    List<Superstep> steps = new ArrayList<>();
    for (TreeLevel level : factor.plan().levels().reversed()) {
      steps.add(onSkeletons(1, level, x));
      steps.addAll(byColour(level, x, this::unwhiten).reversed());
    }
    steps.add(gather(x, this::ownLeaves));
    return steps;
  }

  /** x ← L⁻ᵀ x. */
  List<Superstep> solveTransposed(Matrix x) {
    List<Superstep> steps = new ArrayList<>();
    for (TreeLevel level : factor.plan().levels().reversed()) {
      steps.addAll(byColour(level, x, this::whitenTransposed).reversed());
    }
    steps.add(gather(x, this::ownLeaves));
    return steps;
  }

  /** Takes away what earlier tiles explain, and puts y = Rᵀ x in the redundant points' places. */
  private void whiten(TreeLevel level, int t, Matrix x, Workspace work) {
    FactorColumn column = factor.column(level, t);
    Matrix own = Blocks.columns(x, column.positions(), work);
    addNearTerms(-1, level, t, true, x, own, work);
    Blocks.setColumns(own, column.positions(), x);
    Blocks.setColumns(
        BlockProducts.outer(own, column.rTransposed(work), work), column.redundantPositions(), x);
  }

  private void unwhiten(TreeLevel level, int t, Matrix x, Workspace work) {
    FactorColumn column = factor.column(level, t);
    int[] redundant = column.redundant();
    Matrix own = Blocks.columns(x, column.positions(), work);
    Matrix r = column.rTransposed(work);
    // y = Rᵀ x, and R is triangular in the redundant rows.
    Matrix y = Blocks.columns(own, redundant, work);
    int[] all = Blocks.all(redundant.length);
    Matrix known =
        Blocks.select(
            1, r, all, column.skeleton(), work.padded(redundant.length, column.skeleton().length));
    BlockProducts.addOuter(
        Blocks.columns(-1, own, column.skeleton(), known.columns(), work), known, y, work);
    BlockProducts.solveTransposed(
        y, Blocks.select(1, r, all, redundant, work.padded(redundant.length, redundant.length)));
    Blocks.setColumns(y, redundant, own);
    addNearTerms(1, level, t, true, x, own, work);
    Blocks.setColumns(own, column.positions(), x);
  }

  /** The terms of the tile itself and of later ones, which reach its skeleton alone. */
  private void updateSkeleton(double sign, TreeLevel level, int t, Matrix x, Workspace work) {
    int[] positions = factor.column(level, t).skeletonPositions();
    Matrix own = Blocks.columns(x, positions, work);
    addNearTerms(sign, level, t, false, x, own, work);
    Blocks.setColumns(own, positions, x);
  }

  /** own += sign Yᵤ(t)ᵀ yᵤ, for the near tiles u that are earlier than t, or for the others. */
  private void addNearTerms(
      double sign, TreeLevel level, int t, boolean earlier, Matrix x, Matrix own, Workspace work) {
    for (int u : level.near(t)) {
      FactorColumn column = factor.column(level, u);
      if ((level.colour(u) < level.colour(t)) == earlier && column.redundant().length > 0) {
        long mark = work.mark();
        Matrix y =
            Blocks.columns(sign, x, column.redundantPositions(), column.redundant().length, work);
        BlockProducts.add(y, column.y(level.nearIndex(u, t), work), own, work);
        work.release(mark);
      }
    }
  }

  private void whitenTransposed(TreeLevel level, int t, Matrix x, Workspace work) {
    FactorColumn column = factor.column(level, t);
    int[] redundant = column.redundantPositions();
    if (redundant.length == 0) {
      return;
    }
    Matrix y = Blocks.columns(x, redundant, work);
    int[] near = level.near(t);
    for (int i = 0; i < near.length; i++) {
      long mark = work.mark();
      int[] positions = factor.positionsOfY(level, t, near[i]);
      BlockProducts.addOuter(
          Blocks.columns(-1, x, positions, positions.length, work), column.y(i, work), y, work);
      work.release(mark);
    }
    Blocks.setColumns(Blocks.zeros(x.rows(), redundant.length, work), redundant, x);
    Blocks.addColumns(
        BlockProducts.product(y, column.rTransposed(work), work), column.positions(), x);
  }

  private List<Superstep> byColour(TreeLevel level, Matrix x, Step step) {
    return IntStream.range(0, level.colours())
        .mapToObj(
            colour ->
                superstep(
                    level, Arrays.stream(level.ofColour(colour)), x, step, FactorColumn::positions))
        .toList();
  }

  private Superstep onSkeletons(double sign, TreeLevel level, Matrix x) {
    Step step = (_, t, _, work) -> updateSkeleton(sign, level, t, x, work);
    return superstep(
        level, IntStream.range(0, level.tiles()), x, step, FactorColumn::skeletonPositions);
  }

  /**
   * Runs the step on this rank's share of the tiles, and sends what it changed to those who read
   * it.
   */
  private Superstep superstep(
      TreeLevel level,
      IntStream tiles,
      Matrix x,
      Step step,
      Function<FactorColumn, int[]> changed) {
    int[] own = tiles.filter(t -> factor.owns(level.node(t))).toArray();
    TileOwners.Audiences readers = factor.plan().audiences(factor.plan().levelOf(level.node(0)));
    Superstep.Body body =
        (outbox, work) ->
            ParallelLoop.run(
                own.length,
                1_000_000,
                work,
                (i, scratch) -> {
                  int node = level.node(own[i]);
                  step.run(level, own[i], x, scratch);
                  outbox.send(
                      readers.of(node),
                      () -> TileOwners.columns(x, changed.apply(factor.column(node)), scratch));
                });
    return new Superstep(readers.destinations(), body, TileOwners.columnsInto(x));
  }

  private Superstep gather(Matrix x, Supplier<Stream<int[]>> ownPositions) {
    return factor.plan().owners().allGather(x, ownPositions);
  }

  private Stream<int[]> ownLeaves() {
    KdTree tree = factor.plan().tree();
    return factor.ownNodes().filter(tree::isLeaf).mapToObj(tree::positions);
  }

  @FunctionalInterface
  private interface Step {
    void run(TreeLevel level, int t, Matrix x, Workspace work);
  }
}
