package dev.tilechol.lab.replay;

import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.virtual.Machine;
import dev.tilechol.dag.virtual.Overheads;
import dev.tilechol.dag.virtual.VirtualRun;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.report.Bottlenecks;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A traced factorization, ready to be simulated under other conditions. */
public final class Replay<T> {
  private final RunSetup<T> traced;
  private final TracedCosts<T> costs;

  /**
   * The conditions and the outcome of a simulation.
   *
   * @param settings the layout and the planted faults, in words
   * @param workSeconds the time of all its tasks on one worker, without planted slowdowns
   * @param efficiency that time over the simulated workers' time
   */
  public record Prediction(
      int threads,
      int ranks,
      List<String> settings,
      Analysis analysis,
      double workSeconds,
      double efficiency,
      long bytesSent) {}

  /**
   * Reads a trace.
   *
   * @throws IllegalArgumentException saying what the trace lacks, if it cannot be replayed
   */
  public static Replay<?> of(RecordedRun run) {
    return new Replay<>(run, RunSetup.of(run));
  }

  private Replay(RecordedRun run, RunSetup<T> traced) {
    this.traced = traced;
    costs = new TracedCosts<>(run, traced.tasks().graph());
  }

  /** The share of the traced tasks' time that they spent off the processor, as priced. */
  public double stalledShare() {
    return 1 - 1 / costs.stretch();
  }

  /**
   * Simulates the run under other options.
   *
   * @throws BadInputException if the changes make no sense
   */
  public Prediction predict(SetupChanges changes) {
    try {
      return simulate(traced.with(changes));
    } catch (ArithmeticException _) {
      throw BadInputException.of("the simulated run would last for centuries.");
    }
  }

  private Prediction simulate(RunSetup<T> setup) {
    ReplayedGraph<T> tasks = setup.tasks();
    var machine =
        new Machine(
            tasks.ranks(), setup.options(), setup.options().network().link(1), Overheads.TYPICAL);
    double crowding = costs.crowding(tasks.ranks() * setup.options().workers());
    List<RunTotals> ranks =
        new VirtualRun<>(tasks.graph(), machine, tasks.pieces(costs::of))
            .run(task -> costs.of(task).slowed(crowding), RecorderOptions.PLAIN);
    Analysis analysis =
        Bottlenecks.analyse(ranks.stream().map(RunTotals::recording).toList(), Map.of());
    double workSeconds = (double) costs.workNanos() / 1e9;
    double workerSeconds = analysis.seconds() * tasks.ranks() * setup.options().workers();
    return new Prediction(
        setup.options().workers(),
        tasks.ranks(),
        Stream.concat(tasks.settings().stream(), setup.options().perturbation().specs().stream())
            .toList(),
        analysis,
        workSeconds,
        workSeconds / workerSeconds,
        ranks.stream().mapToLong(RunTotals::bytesSent).sum());
  }
}
