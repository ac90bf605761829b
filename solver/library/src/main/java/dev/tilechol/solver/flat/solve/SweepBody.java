package dev.tilechol.solver.flat.solve;

import static dev.tilechol.solver.flat.solve.SweepGraph.RESULT;
import static dev.tilechol.solver.flat.solve.SweepGraph.SUM;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.TileStore;
import dev.tilechol.solver.flat.solve.SweepGraph.Task;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Diagonal;

/** One rank's arithmetic in a sweep. It fills all of y, which starts as zeros. */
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
                case Task.Store(int i, int _) -> store(i, context);
              }
            });
  }

  private void update(int i, int j, TaskContext<Task> context, Workspace work) {
    int to = graph.tileOf(i);
    int previous = graph.previousRun(i, j);
    // A sum has one consumer, which may therefore add to it in place.
    Matrix sum =
        previous < 0
            ? Matrix.zeros(tiling.size(to), x.columns())
            : context.input(new Task.Update(i, previous), SUM);
    Matrix terms = graph.sweep().solves() ? y : x;
    int stride = graph.stride();
    for (int k = previous < 0 ? j % stride : previous + stride; k <= j; k += stride) {
      int from = graph.tileOf(k);
      if (graph.sweep().transposes()) {
        store.tile(from, to).transposedMultiplyAdd(1, rows(terms, from), sum, work);
      } else {
        store.tile(to, from).multiplyAdd(1, rows(terms, from), sum, work);
      }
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
    context.output(RESULT, result);
  }

  private void store(int i, TaskContext<Task> context) {
    var finish = new Task.Finish(i);
    if (graph.owner(finish) != rank.index()) {
      rows(y, graph.tileOf(i)).assign(context.input(finish, RESULT));
    }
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
