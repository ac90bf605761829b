package dev.tilechol.dag.virtual;

import static dev.tilechol.dag.testing.ListedGraph.DATA;

import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskGraph;
import java.util.List;
import java.util.function.Consumer;

/**
 * The right-looking Cholesky factorization, with tile rows dealt round the ranks.
 *
 * @param tiles the number of tile rows
 */
record TextbookCholeskyGraph(int tiles, int ranks)
    implements TaskGraph<TextbookCholeskyGraph.Task> {
  sealed interface Task {}

  record Potrf(int k) implements Task {}

  record Trsm(int m, int k) implements Task {}

  /** A(m, n) -= L(m, k) L(n, k)ᵀ. */
  record Update(int m, int n, int k) implements Task {}

  /** The task that writes tile (m, n) in step k. */
  private static Task writer(int m, int n, int k) {
    if (k < n) {
      return new Update(m, n, k);
    }
    return m == n ? new Potrf(k) : new Trsm(m, k);
  }

  /** A task's tile and step, as in an update. */
  private static Update place(Task task) {
    return switch (task) {
      case Potrf(int k) -> new Update(k, k, k);
      case Trsm(int m, int k) -> new Update(m, k, k);
      case Update update -> update;
    };
  }

  @Override
  public void tasks(Consumer<Task> each) {
    for (int m = 0; m < tiles; m++) {
      for (int n = 0; n <= m; n++) {
        for (int k = 0; k <= n; k++) {
          each.accept(writer(m, n, k));
        }
      }
    }
  }

  @Override
  public void inputs(Task task, Edges<Task> from) {
    Update at = place(task);
    if (at.k() > 0) {
      from.add(new Update(at.m(), at.n(), at.k() - 1), DATA);
    }
    if (at.k() < at.n()) {
      from.add(new Trsm(at.m(), at.k()), DATA);
    }
    if (at.m() > at.n()) {
      from.add(writer(at.n(), at.k(), at.k()), DATA);
    }
  }

  @Override
  public void outputs(Task task, Edges<Task> to) {
    Update at = place(task);
    if (at.k() < at.n()) {
      to.add(writer(at.m(), at.n(), at.k() + 1), DATA);
      return;
    }
    for (int n = at.k() + 1; n <= at.m(); n++) {
      to.add(new Update(at.m(), n, at.k()), DATA);
    }
    for (int below = at.m() + 1; below < tiles; below++) {
      to.add(writer(below, at.m(), at.k()), DATA);
    }
  }

  @Override
  public int owner(Task task) {
    return place(task).m() % ranks;
  }

  @Override
  public long priority(Task task) {
    return -((long) place(task).n() * tiles + place(task).m());
  }

  @Override
  public double stage(Task task) {
    return (place(task).k() + 0.5) / tiles;
  }

  @Override
  public Class<Task> taskType() {
    return Task.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(DATA);
  }
}
