package dev.tilechol.solver.replay;

import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.Multicast;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.recording.Run;
import dev.tilechol.solver.cholesky.Layout;
import java.util.Arrays;
import java.util.List;

/** How a factorization is run: its layout over the ranks, and the settings of each rank. */
public record Scenario(Layout layout, RuntimeOptions options) {
  /**
   * The scenario of a traced run.
   *
   * @throws IllegalArgumentException if the trace does not state it
   */
  static Scenario of(Run run) {
    var layout =
        new Layout(
            new Tiling(number(run, "n"), number(run, "tile_size")),
            number(run, "process_rows"),
            number(run, "process_columns"),
            number(run, "lookahead"));
    if ((long) layout.processRows() * layout.processColumns() != run.ranks()) {
      throw new IllegalArgumentException("its process grid does not match its ranks");
    }
    List<String> faults =
        Arrays.stream(text(run, "perturb").split(",")).filter(spec -> !spec.isEmpty()).toList();
    return new Scenario(
        layout,
        RuntimeOptions.of(run.recordings().getFirst().shape().workers())
            .withMulticast(Multicast.valueOf(text(run, "multicast")))
            .withPerturbation(Perturbation.parse(faults)));
  }

  private static String text(Run run, String key) {
    String value = run.metadata().get(key);
    if (value == null) {
      throw new IllegalArgumentException("it does not state its " + key);
    }
    return value;
  }

  private static int number(Run run, String key) {
    String value = text(run, key);
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("its " + key + " is not a whole number", e);
    }
  }

  /**
   * The layout that the same command would have had on so many ranks: a lookahead that was the
   * default stays the default, and so does the grid if the number of ranks changes.
   */
  public Layout layoutOn(int ranks) {
    if (ranks == layout.ranks()) {
      return layout;
    }
    Layout usual = Layout.of(layout.tiling(), ranks);
    boolean wasDefault =
        layout.lookahead() == Layout.of(layout.tiling(), layout.ranks()).lookahead();
    return wasDefault
        ? usual
        : new Layout(
            layout.tiling(), usual.processRows(), usual.processColumns(), layout.lookahead());
  }
}
