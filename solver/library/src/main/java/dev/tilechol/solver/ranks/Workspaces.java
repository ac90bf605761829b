package dev.tilechol.solver.ranks;

import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.tlr.dense.Splitter;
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

  /** Shares a task's operations among the workers that the runtime allots to them. */
  private static final class Sharing implements Splitter {
    private final TaskContext<?> context;
    private final Workspace[] byWorker;

    Sharing(TaskContext<?> context, Workspace[] byWorker) {
      this.context = context;
      this.byWorker = byWorker;
    }

    @Override
    public int partsFor(long flops, int most) {
      return context.partsFor(flops, most);
    }

    @Override
    public void run(int parts, long flops, Part part) {
      context.split(
          parts,
          flops,
          (index, worker) -> {
            part.run(index, byWorker[worker]);
            context.addFlops(byWorker[worker].takeFlops());
          });
    }
  }

  /** Runs a task's arithmetic in its worker's workspace, and reports the flops. */
  public void run(TaskContext<?> context, Consumer<Workspace> arithmetic) {
    Workspace work = byWorker[context.worker()];
    work.reset(new Sharing(context, byWorker));
    try {
      arithmetic.accept(work);
    } finally {
      work.reset(null);
      context.addFlops(work.takeFlops());
    }
  }
}
