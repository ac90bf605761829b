package dev.tilechol.solver.ranks;

import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.run.TaskRuntime;
import dev.tilechol.tlr.dense.Workspace;
import java.util.List;

/** One rank of this process: its connection, its workers and their scratch space. */
public final class Rank {
  private final int localIndex;
  private final Endpoint endpoint;
  private final TaskRuntime runtime;
  private final Workspaces workspaces;

  Rank(int localIndex, Endpoint endpoint, RuntimeOptions options) {
    this.localIndex = localIndex;
    this.endpoint = endpoint;
    this.runtime = new TaskRuntime(endpoint, options);
    this.workspaces = new Workspaces(runtime.workers());
  }

  /** Its place among all the ranks. */
  public int index() {
    return endpoint.rank();
  }

  /** Its place among the ranks of this process. */
  public int localIndex() {
    return localIndex;
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public Collectives peers() {
    return endpoint.collectives();
  }

  public TaskRuntime runtime() {
    return runtime;
  }

  public Workspaces workspaces() {
    return workspaces;
  }

  /** Runs this rank's tasks of a graph; collective. */
  public <T> void run(TaskGraph<T> graph, TaskBody<T> body) throws InterruptedException {
    runtime.run(graph, body);
  }

  /** Runs supersteps in their order; collective. */
  public void run(List<Superstep> steps) throws InterruptedException {
    var graph = new SuperstepGraph(steps, endpoint.size());
    run(graph, (task, context) -> graph.run(task, context, workspaces));
  }

  /** Runs independent steps on the workers; collective, with the same count on every rank. */
  public void forEach(int count, Step step) throws InterruptedException {
    run(
        new LoopGraph(endpoint.size(), count),
        (task, context) -> workspaces.run(context, work -> step.run(task.index(), work)));
  }

  /** One of several steps that may run side by side. */
  @FunctionalInterface
  public interface Step {
    void run(int index, Workspace work);
  }
}
