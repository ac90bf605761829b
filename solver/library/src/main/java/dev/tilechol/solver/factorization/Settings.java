package dev.tilechol.solver.factorization;

import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.instrumentation.api.Progress;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Multicast;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.profile.Switches;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A solver's options as they were given: what is empty or null is left to the solver. */
public record Settings(
    FactorizationKind factorization,
    OptionalDouble tolerance,
    OptionalDouble accuracy,
    OptionalInt tileSize,
    OptionalInt threads,
    OptionalInt lookahead,
    @Nullable Grid grid,
    Multicast multicast,
    Switches switches,
    Profile profile,
    @Nullable Path checkpoint,
    long seed,
    boolean trace,
    List<String> perturbations,
    @Nullable Consumer<Progress> progress,
    Consumer<String> warnings) {

  /** The sides of the process grid. */
  public record Grid(int rows, int columns) {}

  public static final double DEFAULT_ACCURACY = 0.01;

  /** The greatest error that a run accepts in a log-determinant or a log-likelihood. */
  public double goal() {
    return accuracy.orElse(DEFAULT_ACCURACY);
  }

  /** The same, but with the factorization and its layout left to the solver. */
  public Settings withChoicesLeftOpen() {
    return new Settings(
        FactorizationKind.AUTO,
        tolerance,
        accuracy,
        OptionalInt.empty(),
        threads,
        OptionalInt.empty(),
        null,
        multicast,
        switches,
        profile,
        checkpoint,
        seed,
        false,
        perturbations,
        null,
        warnings);
  }

  /** Also refuses the options that do not suit the job. */
  public RuntimeOptions runtimeOptions(Job job, Supplier<List<String>> taskClasses) {
    int ranks = job.endpoints().getFirst().size();
    if (grid != null && (long) grid.rows() * grid.columns() != ranks) {
      throw BadInputException.inParameter(
          "processGrid",
          grid.rows() + "x" + grid.columns() + " does not match the number of ranks, " + ranks);
    }
    var options =
        RuntimeOptions.of(threads.orElse(job.coresPerRank()))
            .withMulticast(dev.tilechol.dag.remote.MulticastTree.valueOf(multicast.name()))
            .withMethods(switches.ofRuntime())
            .withSpeedUps(profile.speedUps())
            .withNetwork(profile.over(job.transport()).cost());
    if (perturbations.isEmpty()) {
      return options;
    }
    try {
      Perturbation faults = Perturbation.parse(perturbations);
      faults.requireApplicable(ranks, job.transport() == TransportKind.LOOPBACK, taskClasses.get());
      return options.withPerturbation(faults);
    } catch (IllegalArgumentException e) {
      throw BadInputException.inParameter("perturb", String.valueOf(e.getMessage()));
    }
  }

  /** Covers what all ranks must agree on: whatever shapes a result or a collective call. */
  public long fingerprint() {
    var print = new Fingerprint().addDouble(tolerance.orElse(-1)).add(tileSize.orElse(-1));
    print.add(lookahead.orElse(-1)).add(grid == null ? -1 : grid.rows()).addText(multicast.name());
    print
        .addDouble(accuracy.orElse(-1))
        .add(seed)
        .add(trace ? 1 : 0)
        .add(checkpoint == null ? 0 : 1);
    print.addText(factorization.name()).addText(switches.text()).addText(profile.toString());
    perturbations.forEach(print::addText);
    return print.value();
  }
}
