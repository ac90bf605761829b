package dev.tilechol.solver.flat.solve;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.tlr.dense.Matrix;
import java.util.List;
import java.util.function.Consumer;

/**
 * A triangular solve or product, by blocks. T is L, or else Lᵀ with its blocks counted from the
 * end, so T is always lower triangular. Tiles stay where they are: each rank sums its own terms of
 * a row along a chain. The sums travel to the row's diagonal tile, and its result to every rank.
 *
 * <p>A task takes a run of a chain's tiles, and the runs halve in length towards the diagonal. So a
 * row has a logarithmic number of tasks, and only one tile stands between two rows' results.
 */
final class SweepGraph implements TaskGraph<SweepGraph.Task> {
  sealed interface Task {
    /** S += T(i,k) Y(k), or with X(k) for a product, over the run of columns k that ends at j. */
    record Update(int i, int j) implements Task {}

    /** Y(i) = T(i,i)⁻¹ (X(i) - Σ S), or T(i,i) X(i) + Σ S, over the ends of row i's chains. */
    record Finish(int i) implements Task {}

    /** A rank stores Y(i). In a solve, it has then stored all earlier blocks too. */
    record Store(int i, int processRank) implements Task {}
  }

  private static final Codec<Matrix> BLOCK =
      Codec.of(
          block -> 2 * Integer.BYTES + block.byteSize(),
          (block, out) -> block.write(out.putInt(block.rows()).putInt(block.columns())),
          in -> Matrix.read(in, in.getInt(), in.getInt(), Matrix::zeros));

  static final Flow<Matrix> SUM = new Flow<>("sum", BLOCK);
  static final Flow<Matrix> RESULT = new Flow<>("result", BLOCK);

  private final TileLayout layout;
  private final Sweep sweep;
  private final int count;
  private final int stride;

  SweepGraph(TileLayout layout, Sweep sweep) {
    this.layout = layout;
    this.sweep = sweep;
    this.count = layout.tiling().count();
    this.stride = sweep.transposes() ? layout.processRows() : layout.processColumns();
  }

  Sweep sweep() {
    return sweep;
  }

  /** The distance between the terms of a row that one rank owns. */
  int stride() {
    return stride;
  }

  /** The last column of the run before the one that ends at (i, j); negative if there is none. */
  int previousRun(int i, int j) {
    return j - runLength(i, j) * stride;
  }

  /** The tiles of the run that ends at (i, j), some of which may lie before the first column. */
  private int runLength(int i, int j) {
    return (i - 1 - j) / stride + 1;
  }

  /** The tile row of the vectors that block i of T stands for. */
  int tileOf(int i) {
    return sweep.transposes() ? count - 1 - i : i;
  }

  @Override
  public Class<Task> taskType() {
    return Task.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(SUM, RESULT);
  }

  @Override
  public void tasks(Consumer<Task> each) {
    for (int i = 0; i < count; i++) {
      for (int last = Math.max(0, i - stride); last < i; last++) {
        for (int j = last; j >= 0; j = previousRun(i, j)) {
          each.accept(new Task.Update(i, j));
        }
      }
      each.accept(new Task.Finish(i));
      for (int processRank = 0; processRank < layout.ranks(); processRank++) {
        each.accept(new Task.Store(i, processRank));
      }
    }
  }

  @Override
  public int owner(Task task) {
    return switch (task) {
      case Task.Update(int i, int j) ->
          layout.owner(Math.max(tileOf(i), tileOf(j)), Math.min(tileOf(i), tileOf(j)));
      case Task.Finish(int i) -> layout.owner(tileOf(i), tileOf(i));
      case Task.Store(int _, int processRank) -> processRank;
    };
  }

  @Override
  public long priority(Task task) {
    return switch (task) {
      case Task.Update(int i, int _) -> -i;
      case Task.Finish(int i) -> -i;
      case Task.Store(int i, int _) -> -i;
    };
  }

  @Override
  public void inputs(Task task, Edges<Task> from) {
    switch (task) {
      case Task.Update(int i, int j) -> {
        if (sweep.solves()) {
          from.add(new Task.Store(j, owner(task)), Flow.ORDER);
        }
        if (previousRun(i, j) >= 0) {
          from.add(new Task.Update(i, previousRun(i, j)), SUM);
        }
      }
      case Task.Finish(int i) -> {
        for (int j = Math.max(0, i - stride); j < i; j++) {
          from.add(new Task.Update(i, j), SUM);
        }
      }
      case Task.Store(int i, int processRank) -> {
        from.add(new Task.Finish(i), RESULT);
        if (sweep.solves() && i > 0) {
          from.add(new Task.Store(i - 1, processRank), Flow.ORDER);
        }
      }
    }
  }

  @Override
  public void outputs(Task task, Edges<Task> to) {
    switch (task) {
      case Task.Update(int i, int j) -> {
        int next = j + runLength(i, j) / 2 * stride;
        to.add(next > j ? new Task.Update(i, next) : new Task.Finish(i), SUM);
      }
      case Task.Finish(int i) -> {
        for (int processRank = 0; processRank < layout.ranks(); processRank++) {
          to.add(new Task.Store(i, processRank), RESULT);
        }
      }
      case Task.Store(int j, int processRank) -> {
        if (sweep.solves() && j + 1 < count) {
          to.add(new Task.Store(j + 1, processRank), Flow.ORDER);
          runsEndingAt(j, processRank, to);
        }
      }
    }
  }

  private void runsEndingAt(int j, int processRank, Edges<Task> to) {
    for (int length = 1; j + (length - 1) * stride < count; length *= 2) {
      for (int i = j + 1 + (length - 1) * stride; i <= j + length * stride && i < count; i++) {
        var update = new Task.Update(i, j);
        if (owner(update) == processRank) {
          to.add(update, Flow.ORDER);
        }
      }
    }
  }
}
