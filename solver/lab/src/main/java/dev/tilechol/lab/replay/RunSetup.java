package dev.tilechol.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.solver.profile.Switches;
import java.util.Arrays;
import java.util.List;

/** How a factorization is run: its tasks over the ranks, and the settings of each rank. */
record RunSetup<T>(ReplayedGraph<T> tasks, RuntimeOptions options, Switches switches) {
  /**
   * The setup of a traced run.
   *
   * @throws IllegalArgumentException if the trace does not state it
   */
  static RunSetup<?> of(RecordedRun run) {
    return "nested".equals(run.metadata().get("factorization"))
        ? of(run, NestedReplay.of(run))
        : of(run, FlatReplay.of(run));
  }

  private static <T> RunSetup<T> of(RecordedRun run, ReplayedGraph<T> tasks) {
    List<String> faults =
        Arrays.stream(TraceSettings.text(run, "perturb").split(","))
            .filter(spec -> !spec.isEmpty())
            .toList();
    // The first traces of version 1 name no methods, and had only this one.
    var switches = Switches.parse(run.metadata().getOrDefault("methods", "MOLDABLE"));
    return new RunSetup<>(
        tasks,
        RuntimeOptions.of(run.recordings().getFirst().shape().workers())
            .withMulticast(MulticastTree.valueOf(TraceSettings.text(run, "multicast")))
            .withPerturbation(Perturbation.parse(faults))
            .withMethods(switches.ofRuntime()),
        switches);
  }

  /**
   * The setup of the same command with other options.
   *
   * @throws BadInputException if the changes make no sense
   */
  RunSetup<T> with(SetupChanges changes) {
    ReplayedGraph<T> next = tasks.with(changes);
    int threads = changes.threadsOr(options.workers());
    MulticastTree tree =
        changes.multicast() == null
            ? options.multicast()
            : MulticastTree.valueOf(changes.multicast().name());
    Switches chosen = switches.with(changes.methods());
    try {
      Perturbation faults =
          changes.perturbations().isEmpty()
              ? options.perturbation()
              : Perturbation.parse(changes.perturbations());
      faults.requireApplicable(next.ranks(), true, TaskClasses.of(next.graph().taskType()).names());
      return new RunSetup<>(
          next,
          RuntimeOptions.of(threads)
              .withMulticast(tree)
              .withPerturbation(faults)
              .withMethods(chosen.ofRuntime())
              .withNetwork(changes.network()),
          chosen);
    } catch (IllegalArgumentException e) {
      throw BadInputException.inParameter("perturb", requireNonNull(e.getMessage()));
    }
  }
}
