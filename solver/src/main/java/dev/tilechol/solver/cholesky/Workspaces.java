package dev.tilechol.solver.cholesky;

import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.tlr.dense.Workspace;
import java.util.function.Consumer;

/** One workspace for each worker of a rank. It lets a task's large operations split. */
public final class Workspaces {
  private final Workspace[] byWorker;

  public Workspaces(int workers) {
    byWorker = new Workspace[workers];
    for (int worker = 0; worker < workers; worker++) {
      byWorker[worker] = new Workspace();
    }
  }

  /** Runs a task's arithmetic in its worker's workspace, and reports the flops. */
  public void run(TaskContext<?> context, Consumer<Workspace> arithmetic) {
    Workspace work = byWorker[context.worker()];
    work.reset(
        (parts, part, _) ->
            context.split(
                parts,
                (index, worker) -> {
                  part.run(index, byWorker[worker]);
                  context.addFlops(byWorker[worker].takeFlops());
                }));
    try {
      arithmetic.accept(work);
    } finally {
      work.reset(null);
      context.addFlops(work.takeFlops());
    }
  }
}
