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

/**
 * How a factorization is run: its layout over the ranks, and the settings of each rank.
 *
 * @param usualLookahead whether the traced lookahead was the default of the version that ran
 */
record Scenario(
    TileLayout layout, RuntimeOptions options, Switches switches, boolean usualLookahead) {
  /** Each simulated rank goes through the whole graph once, and keeps a count for every other. */
  private static final int LIMIT = 4096;

  /**
   * The scenario of a traced run.
   *
   * @throws IllegalArgumentException if the trace does not state it
   */
  static Scenario of(RecordedRun run) {
    var layout =
        new TileLayout(
            new Tiling(number(run, "n"), number(run, "tile_size")),
            number(run, "process_rows"),
            number(run, "process_columns"),
            number(run, "lookahead"),
            Boolean.parseBoolean(run.metadata().get("coarse_first")),
            Boolean.parseBoolean(run.metadata().get("pipelined")),
            Boolean.parseBoolean(run.metadata().get("head_start")));
    if ((long) layout.processRows() * layout.processColumns() != run.ranks()) {
      throw new IllegalArgumentException("its process grid does not match its ranks");
    }
    List<String> faults =
        Arrays.stream(text(run, "perturb").split(",")).filter(spec -> !spec.isEmpty()).toList();
    // A trace that names no methods is from a version that had only this one.
    var switches = Switches.parse(run.metadata().getOrDefault("methods", "MOLDABLE"));
    return new Scenario(
        layout,
        RuntimeOptions.of(run.recordings().getFirst().shape().workers())
            .withMulticast(MulticastTree.valueOf(text(run, "multicast")))
            .withPerturbation(Perturbation.parse(faults))
            .withMethods(switches.ofRuntime()),
        switches,
        layout.lookahead() == defaultLookahead(run, layout));
  }

  /** Behind a coarse tile, versions without pipelining or a head start had shorter defaults. */
  private static int defaultLookahead(RecordedRun run, TileLayout layout) {
    if (layout.coarseFirst() && !run.metadata().containsKey("pipelined")) {
      return TileLayout.COARSE_LOOKAHEAD;
    }
    TileLayout usual = TileLayout.of(layout.tiling(), layout.ranks(), layout.coarseFirst());
    return usual.pipelined() && !layout.headStart() ? TileLayout.PIPELINED_FROM : usual.lookahead();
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
   * The scenario of the same command with other options.
   *
   * @throws BadInputException if the changes make no sense
   */
  Scenario with(Changes changes) {
    TileLayout next = layoutWith(changes);
    int threads = within("threads", requireNonNullElse(changes.threads(), options.workers()), 1);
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
      return new Scenario(
          next,
          RuntimeOptions.of(threads)
              .withMulticast(tree)
              .withPerturbation(faults)
              .withMethods(chosen.ofRuntime())
              .withNetwork(changes.network()),
          chosen,
          usualLookahead);
    } catch (IllegalArgumentException e) {
      throw BadInputException.inParameter("perturb", requireNonNull(e.getMessage()));
    }
  }

  /** On other ranks the grid is the default, and so is the lookahead if it was the default. */
  private TileLayout layoutWith(Changes changes) {
    Changes.Sides grid = changes.processGrid();
    int ranks = within("ranks", requireNonNullElse(changes.ranks(), layout.ranks()), 1);
    if (grid != null) {
      long size = (long) grid.rows() * grid.columns();
      if (grid.rows() < 1
          || size < 1
          || size > LIMIT
          || (changes.ranks() != null && size != ranks)) {
        String wanted = changes.ranks() == null ? "from 1 to " + LIMIT : String.valueOf(ranks);
        throw BadInputException.inParameter(
            "processGrid", "must hold " + wanted + " ranks, not " + size);
      }
      ranks = (int) size;
    }
    Tiling tiling = layout.tiling();
    TileLayout usual =
        ranks == layout.ranks() ? layout : TileLayout.of(tiling, ranks, layout.coarseFirst());
    int lookahead =
        requireNonNullElse(changes.lookahead(), (usualLookahead ? usual : layout).lookahead());
    var next =
        new TileLayout(
            tiling,
            grid == null ? usual.processRows() : grid.rows(),
            grid == null ? usual.processColumns() : grid.columns(),
            within("lookahead", Math.min(lookahead, tiling.count()), 0),
            layout.coarseFirst());
    // A version that pipelined nothing, or gave no head start, may have made the trace.
    return next.lookahead() == layout.lookahead()
        ? new TileLayout(
            tiling,
            next.processRows(),
            next.processColumns(),
            next.lookahead(),
            next.coarseFirst(),
            layout.pipelined(),
            layout.headStart())
        : next;
  }

  private static int within(String parameter, int value, int least) {
    if (value < least || value > LIMIT) {
      throw BadInputException.inParameter(
          parameter, "must be from " + least + " to " + LIMIT + ", not " + value);
    }
    return value;
  }
}
