package dev.tilechol.solver.solve;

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
 * a row along a chain, and only the sums travel.
 */
final class SweepGraph implements TaskGraph<SweepGraph.Task> {
  sealed interface Task {
    /** S(i,j) = S(i, j - stride) + T(i,j) Y(j), or with X(j) for a product. */
    record Update(int i, int j) implements Task {}

    /** Y(i) = T(i,i)⁻¹ (X(i) - Σ S), or T(i,i) X(i) + Σ S, over the ends of row i's chains. */
    record Finish(int i) implements Task {}
  }

  private static final Codec<Matrix> BLOCK =
      Codec.of(
          block -> 2 * Integer.BYTES + block.byteSize(),
          (block, out) -> block.write(out.putInt(block.rows()).putInt(block.columns())),
          in -> Matrix.read(in, in.getInt(), in.getInt(), Matrix::zeros));

  static final Flow<Matrix> SUM = new Flow<>("sum", BLOCK);
  static final Flow<Matrix> SOLVED = new Flow<>("solved", BLOCK);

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
    return List.of(SUM, SOLVED);
  }

  @Override
  public void tasks(Consumer<Task> each) {
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < i; j++) {
        each.accept(new Task.Update(i, j));
      }
      each.accept(new Task.Finish(i));
    }
  }

  @Override
  public int owner(Task task) {
    return switch (task) {
      case Task.Update(int i, int j) ->
          layout.owner(Math.max(tileOf(i), tileOf(j)), Math.min(tileOf(i), tileOf(j)));
      case Task.Finish(int i) -> layout.owner(tileOf(i), tileOf(i));
    };
  }

  @Override
  public long priority(Task task) {
    return switch (task) {
      case Task.Update(int i, int _) -> -i;
      case Task.Finish(int i) -> -i;
    };
  }

  @Override
  public void inputs(Task task, Edges<Task> from) {
    switch (task) {
      case Task.Update(int i, int j) -> {
        if (sweep.solves()) {
          from.add(new Task.Finish(j), SOLVED);
        }
        if (j >= stride) {
          from.add(new Task.Update(i, j - stride), SUM);
        }
      }
      case Task.Finish(int i) -> {
        for (int j = Math.max(0, i - stride); j < i; j++) {
          from.add(new Task.Update(i, j), SUM);
        }
      }
    }
  }

  @Override
  public void outputs(Task task, Edges<Task> to) {
    switch (task) {
      case Task.Update(int i, int j) ->
          to.add(j + stride < i ? new Task.Update(i, j + stride) : new Task.Finish(i), SUM);
      case Task.Finish(int j) -> {
        for (int i = j + 1; sweep.solves() && i < count; i++) {
          to.add(new Task.Update(i, j), SOLVED);
        }
      }
    }
  }
}
