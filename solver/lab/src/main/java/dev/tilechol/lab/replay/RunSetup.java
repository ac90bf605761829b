package dev.tilechol.lab.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.profile.Switches;
import java.util.Arrays;
import java.util.List;

/** How a factorization is run: its layout over the ranks, and the settings of each rank. */
record RunSetup(TileLayout layout, RuntimeOptions options, Switches switches) {
  /** Each simulated rank goes through the whole graph once, and keeps a count for every other. */
  private static final int LIMIT = 4096;

  /**
   * The setup of a traced run.
   *
   * @throws IllegalArgumentException if the trace does not state it
   */
  static RunSetup of(RecordedRun run) {
    if ("nested".equals(run.metadata().get("factorization"))) {
      throw new IllegalArgumentException(
          "it is of the nested factorization, and only the flat one is simulated");
    }
    if (Boolean.parseBoolean(run.metadata().get("pipelined"))) {
      throw new IllegalArgumentException(
          "it is of a pipelined run, whose tasks this version lacks");
    }
    var layout =
        new TileLayout(
            new Tiling(number(run, "n"), number(run, "tile_size")),
            number(run, "process_rows"),
            number(run, "process_columns"),
            number(run, "lookahead"),
            Boolean.parseBoolean(run.metadata().get("coarse_first")));
    if ((long) layout.processRows() * layout.processColumns() != run.ranks()) {
      throw new IllegalArgumentException("its process grid does not match its ranks");
    }
    List<String> faults =
        Arrays.stream(text(run, "perturb").split(",")).filter(spec -> !spec.isEmpty()).toList();
    // The first traces of version 1 name no methods, and had only this one.
    var switches = Switches.parse(run.metadata().getOrDefault("methods", "MOLDABLE"));
    return new RunSetup(
        layout,
        RuntimeOptions.of(run.recordings().getFirst().shape().workers())
            .withMulticast(MulticastTree.valueOf(text(run, "multicast")))
            .withPerturbation(Perturbation.parse(faults))
            .withMethods(switches.ofRuntime()),
        switches);
  }

  private static String text(RecordedRun run, String key) {
    String value = run.metadata().get(key);
    if (value == null) {
      throw new IllegalArgumentException("it does not state its " + key);
    }
    return value;
  }

  private static int number(RecordedRun run, String key) {
    String value = text(run, key);
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("its " + key + " is not a whole number", e);
    }
  }

  /**
   * The setup of the same command with other options.
   *
   * @throws BadInputException if the changes make no sense
   */
  RunSetup with(SetupChanges changes) {
    TileLayout next = layoutWith(changes);
    int threads = within("threads", requireNonNullElse(changes.threads(), options.workers()));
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
      faults.requireApplicable(next.ranks(), true, TaskClasses.of(CholeskyTask.class).names());
      return new RunSetup(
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

  /** The lookahead and the process columns decide which tasks there are, so they stay as traced. */
  private TileLayout layoutWith(SetupChanges changes) {
    Integer lookahead = changes.lookahead();
    if (lookahead != null && Math.min(lookahead, layout.tileCount()) != layout.lookahead()) {
      throw needsAnotherTrace("lookahead", "must be the traced " + layout.lookahead());
    }
    int columns = layout.processColumns();
    int ranks = within("ranks", requireNonNullElse(changes.ranks(), layout.ranks()));
    SetupChanges.Grid grid = changes.processGrid();
    if (grid != null) {
      long size = (long) grid.rows() * grid.columns();
      if (size < 1 || size > LIMIT || (changes.ranks() != null && size != ranks)) {
        String wanted = changes.ranks() == null ? "from 1 to " + LIMIT : String.valueOf(ranks);
        throw BadInputException.inParameter(
            "processGrid", "must hold " + wanted + " ranks, not " + size);
      }
      if (grid.columns() != columns) {
        throw needsAnotherTrace("processGrid", "must be Px" + columns + ", as traced");
      }
      ranks = (int) size;
    }
    if (ranks % columns != 0) {
      throw needsAnotherTrace(
          "ranks", "must be a multiple of the " + columns + " traced process columns");
    }
    return new TileLayout(
        layout.tiling(), ranks / columns, columns, layout.lookahead(), layout.coarseFirst());
  }

  private static BadInputException needsAnotherTrace(String parameter, String rule) {
    return BadInputException.inParameter(
        parameter, rule + ". Another value gives other tasks, so trace a run that has it");
  }

  private static int within(String parameter, int value) {
    if (value < 1 || value > LIMIT) {
      throw BadInputException.inParameter(
          parameter, "must be from 1 to " + LIMIT + ", not " + value);
    }
    return value;
  }
}
