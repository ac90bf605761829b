package dev.tilechol.solver.factorization;

import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;

/** The options that a solver was given, and the ranks that it runs on. */
public record SolverContext(Settings settings, Ranks ranks) {
  /** Tells the warning listener, on process 0. */
  public void warn(String text) {
    if (ranks.firstIndex() == 0) {
      settings.warnings().accept(text);
    }
  }

  /** How a rank records a factorization. Only rank 0 tells of its progress. */
  public RecorderOptions recording(Rank rank) {
    return new RecorderOptions(
        settings.trace(),
        ranks.coresPerRank(),
        JvmMeter.THIS_PROCESS,
        rank.index() == 0 ? settings.progress() : null);
  }
}
