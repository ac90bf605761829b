package dev.tilechol.cli.options;

import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.report.BottleneckTable;
import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.api.Stage;
import dev.tilechol.instrumentation.api.ThreadArrivals;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.stages.StageSummary;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.RunStatistics;
import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.solver.report.Bottlenecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts what the solver reports into a result, both as fields and as lines of the summary. */
public final class Summaries {
  /** The lines that each command is run for. */
  private static final Map<String, List<String>> ANSWERS =
      Map.of(
          "factor", List.of("Log-determinant"),
          "solve", List.of("Solution", "Refined"),
          "loglik", List.of("Log-likelihood", "Restricted (REML)"),
          "fit",
              List.of(
                  "Covariance",
                  "Log-likelihood",
                  "Restricted (REML)",
                  "Fit",
                  "Correlation 0.05 at",
                  "Model saved in"),
          "predict",
              List.of("Scores", "95% intervals", "Standardized errors", "Written to", "Sites"),
          "validate",
              List.of("Scores", "95% intervals", "Standardized errors", "Folds", "Written to"),
          "simulate", List.of("Draws", "Written to", "Sites"));

  private Summaries() {}

  static Result answerFirst(Result result, String command) {
    return result.leadWith(ANSWERS.getOrDefault(command, List.of()));
  }

  static void add(Result result, Cholesky factor) {
    Accuracy accuracy = factor.accuracy();
    result
        .put("logdet", factor.logDeterminant())
        .put("factorization", name(factor.factorization()))
        .put("accuracy.tolerance", accuracy.tolerance())
        .put("accuracy.residual", accuracy.residual())
        .put("accuracy.logdet_error", accuracy.logDeterminantError());
    result.row(
        "Log-determinant",
        Formatting.withError(factor.logDeterminant(), accuracy.logDeterminantError()));
    String tolerance = Formatting.brief(accuracy.tolerance());
    TileStatistics tiles = factor.tiles();
    if (factor.factorization() == FactorizationKind.NESTED) {
      result.put("accuracy.distortion", accuracy.distortion());
      result.detail(
          "Distortion", Formatting.number(accuracy.distortion(), 2) + " at threshold " + tolerance);
      result.detail(
          "Factorization",
          "nested, %s over leaves of %s; skeletons of %s, at most %d"
              .formatted(
                  Formatting.count(tiles.levels(), "level"),
                  Formatting.count(tiles.size(), "point"),
                  Formatting.brief(tiles.meanRank()),
                  tiles.maxRank()));
    } else {
      result.detail(
          "Factor's residual",
          Formatting.number(accuracy.residual(), 2) + " at tolerance " + tolerance);
      result.detail("Tiles", flatTiles(tiles));
    }
    add(result, tiles, factor.size());
    factor.run().ifPresent(run -> add(result, run));
    factor.analysis().ifPresent(analysis -> put(result, analysis));
  }

  private static void add(Result result, TileStatistics tiles, int size) {
    result
        .put("tiles.size", tiles.size())
        .put("tiles.dense", tiles.dense())
        .put("tiles.low_rank", tiles.lowRank())
        .put("tiles.zero", tiles.zero())
        .put("tiles.mean_rank", tiles.meanRank())
        .put("tiles.max_rank", tiles.maxRank())
        .put("tiles.bytes", tiles.bytes())
        .put("tiles.levels", tiles.levels());
    double triangleBytes = Double.BYTES * (size * (size + 1.0) / 2);
    boolean saves = tiles.bytes() < triangleBytes;
    result.detail(
        "Factor's size",
        Formatting.bytes(tiles.bytes())
            + (saves ? " (dense: " + Formatting.bytes(triangleBytes) + ")" : ""));
  }

  private static String flatTiles(TileStatistics tiles) {
    var kinds = new StringBuilder(Formatting.count(tiles.dense())).append(" dense");
    if (tiles.lowRank() > 0) {
      kinds.append(", " + Formatting.count(tiles.lowRank()) + " low-rank (mean rank ");
      kinds.append(Formatting.brief(tiles.meanRank()) + ", greatest " + tiles.maxRank() + ")");
    }
    if (tiles.zero() > 0) {
      kinds.append(", " + Formatting.count(tiles.zero()) + " zero");
    }
    return kinds + ", of up to " + Formatting.count(tiles.size(), "row");
  }

  private static String name(FactorizationKind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static void add(Result result, RunStatistics run) {
    String transport = run.transport().name().toLowerCase(Locale.ROOT);
    result
        .put("seconds.factor", run.seconds())
        .put("run.simd", run.simdBits())
        .put("run.threads", run.threads())
        .put("run.ranks", run.ranks())
        .put("run.transport", transport)
        .put("run.flops", run.flops())
        .put("run.bytes_sent", run.bytesSent())
        .put("run.rank_peak_tile_bytes", run.rankPeakTileBytes());
    String workers = Formatting.count(run.threads(), "thread");
    if (run.ranks() > 1) {
      workers = Formatting.count(run.ranks(), "rank") + " of " + workers + " over " + transport;
    }
    String kernels = run.simdBits() == 0 ? "scalar kernels" : run.simdBits() + "-bit SIMD";
    result.detail(
        "Factored in", Formatting.seconds(run.seconds()) + " on " + workers + ", " + kernels);
  }

  /** Adds the "analysis" object, and ends the summary with the table of bottlenecks. */
  public static void add(Result result, Analysis analysis) {
    put(result, analysis);
    result.closing(String.join("\n", BottleneckTable.lines(analysis)));
  }

  /**
   * Adds the stages, and ends the summary with a line on them, and with the table if it matters.
   */
  static void conclude(Result result, List<Stage> stages, @Nullable Diagnosis diagnosis) {
    result.put(
        "analysis.stages",
        stages.stream()
            .map(
                stage ->
                    new Fields()
                        .put("name", stage.name())
                        .put("seconds", stage.seconds())
                        .put("count", stage.count()))
            .toList());
    Optional<String> brief = diagnosis == null ? Optional.of("") : Bottlenecks.inBrief(diagnosis);
    result.closing(StageSummary.sentence(stages) + " " + brief.orElse(""));
    if (diagnosis != null && brief.isEmpty()) {
      result.closing(String.join("\n", BottleneckTable.lines(diagnosis)));
    }
  }

  private static void put(Result result, Analysis analysis) {
    var phases = new ArrayList<Fields>();
    for (Phase phase : analysis.phases()) {
      Fields fields =
          new Fields()
              .put("start", phase.start())
              .put("end", phase.end())
              .put("cause", phase.cause().label())
              .put("seconds_lost", phase.secondsLost())
              .put("evidence", phase.evidence())
              .put("advice", phase.advice());
      phase
          .suggestion()
          .ifPresent(
              suggestion ->
                  fields
                      .put("try.options", suggestion.options())
                      .put("try.predicted_seconds", suggestion.predictedSeconds()));
      phases.add(fields);
    }
    result
        .put("analysis.critical_path_seconds", analysis.criticalPathSeconds())
        .put("analysis.lower_bound_seconds", analysis.lowerBoundSeconds())
        .put("analysis.utilization", analysis.utilization())
        .put("analysis.phases", phases)
        .put("analysis.notes", analysis.notes());
    ThreadArrivals arrivals = analysis.threadArrivals().orElse(null);
    if (arrivals != null) {
      result.put("analysis.thread_arrivals", fields(arrivals));
    }
  }

  private static Fields fields(ThreadArrivals arrivals) {
    return new Fields()
        .put("steps", arrivals.steps())
        .put("reclaimable_seconds", arrivals.reclaimableSeconds())
        .put("idle_ratio", arrivals.idleRatio())
        .put("interquartile_seconds", arrivals.interquartileSeconds())
        .put("laggard_share", arrivals.laggardShare())
        .put("normality.sample_size", arrivals.sampleSize())
        .put("normality.dagostino_p", arrivals.dagostinoP())
        .put("normality.shapiro_wilk_p", arrivals.shapiroWilkP())
        .put("normality.anderson_darling_p", arrivals.andersonDarlingP());
  }

  static void add(Result result, Estimate estimate) {
    result
        .put("factorization", name(estimate.factorization()))
        .put("estimate.memory_bytes", estimate.memoryBytes())
        .put("estimate.available_bytes", estimate.availableBytes())
        .put("estimate.fits", estimate.fits())
        .put("estimate.factor_bytes", estimate.factorBytes())
        .put("estimate.seconds", estimate.seconds())
        .put("accuracy.tolerance", estimate.tolerance())
        .put("tiles.size", estimate.tileSize());
    result
        .row(
            "Estimated memory",
            "%s in each process, which %s the %s available"
                .formatted(
                    Formatting.bytes(estimate.memoryBytes()),
                    estimate.fits() ? "fits in" : "is MORE than",
                    Formatting.bytes(estimate.availableBytes())))
        .row("Estimated factor", Formatting.bytes(estimate.factorBytes()))
        .row("Estimated time", Formatting.seconds(estimate.seconds()) + " for one factorization")
        .row(
            "Factorization",
            name(estimate.factorization())
                + ", in tiles of "
                + Formatting.count(estimate.tileSize(), "row")
                + " at tolerance "
                + Formatting.brief(estimate.tolerance()));
  }
}
