package dev.tilechol.solver.solve;

import static dev.tilechol.solver.solve.SweepGraph.SOLVED;
import static dev.tilechol.solver.solve.SweepGraph.SUM;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.TileStore;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.solve.SweepGraph.Task;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Diagonal;

/** One rank's arithmetic in a sweep. It fills the rows of y whose diagonal tile the rank owns. */
record SweepBody(SweepGraph graph, Tiling tiling, Rank rank, TileStore store, Matrix x, Matrix y)
    implements TaskBody<Task> {

  @Override
  public void run(Task task, TaskContext<Task> context) {
    rank.workspaces()
        .run(
            context,
            work -> {
              switch (task) {
                case Task.Update(int i, int j) -> update(i, j, context, work);
                case Task.Finish(int i) -> finish(i, context, work);
              }
            });
  }

  private void update(int i, int j, TaskContext<Task> context, Workspace work) {
    int to = graph.tileOf(i);
    int from = graph.tileOf(j);
    // A sum has one consumer, which may therefore add to it in place.
    Matrix sum =
        j < graph.stride()
            ? Matrix.zeros(tiling.size(to), x.columns())
            : context.input(new Task.Update(i, j - graph.stride()), SUM);
    Matrix term =
        graph.sweep().solves() ? context.input(new Task.Finish(j), SOLVED) : rows(x, from);
    if (graph.sweep().transposes()) {
      store.tile(from, to).transposedMultiplyAdd(1, term, sum, work);
    } else {
      store.tile(to, from).multiplyAdd(1, term, sum, work);
    }
    context.output(SUM, sum);
  }

  private void finish(int i, TaskContext<Task> context, Workspace work) {
    int k = graph.tileOf(i);
    Matrix result = rows(y, k);
    for (int j = Math.max(0, i - graph.stride()); j < i; j++) {
      result.add(1, context.input(new Task.Update(i, j), SUM));
    }
    Diagonal diagonal = store.diagonal(k);
    switch (graph.sweep()) {
      case FORWARD -> diagonal.solve(subtractFrom(rows(x, k), result), work);
      case BACKWARD -> diagonal.solveTransposed(subtractFrom(rows(x, k), result), work);
      case MULTIPLY -> diagonal.multiplyAdd(rows(x, k), result, work);
      case MULTIPLY_TRANSPOSED -> diagonal.transposedMultiplyAdd(rows(x, k), result, work);
    }
    context.output(SOLVED, result);
  }

  private static Matrix subtractFrom(Matrix whole, Matrix sum) {
    sum.scale(-1);
    sum.add(1, whole);
    return sum;
  }

  private Matrix rows(Matrix vectors, int k) {
    return vectors.rowRange(tiling.start(k), tiling.size(k));
  }
}
