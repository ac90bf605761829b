package dev.tilechol.cli.options;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Failure;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.RowNames;
import dev.tilechol.cli.report.Headings;
import dev.tilechol.cli.report.ReportOptions;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.page.Heading;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.instrumentation.page.PlotPage;
import dev.tilechol.instrumentation.stages.StageKind;
import dev.tilechol.instrumentation.stages.StageTimer;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.RankFailureException;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Engine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One subcommand's use of the solver: its files, and the result that it builds up. */
public final class SolverSession {
  private final Solver solver;
  private final Console console;
  private final SolverOptions options;
  private final ReportOptions report;
  private final UserFiles files;
  private final Result result = new Result();
  private final List<Plot> plots = new ArrayList<>();
  private final StageTimer timer;
  private Result answer = new Result();
  private @Nullable Diagnosis analysis;

  SolverSession(Solver solver, Console console, SolverOptions options) {
    this.solver = solver;
    this.console = console;
    this.options = options;
    this.report = options.report;
    timer = Engine.of(solver).timer();
    files = new UserFiles(this::standardInput, console.out()::claim);
    files.writeThrough(write -> timer.run(StageKind.WRITING, write));
  }

  public Solver solver() {
    return solver;
  }

  public Console console() {
    return console;
  }

  public UserFiles files() {
    return files;
  }

  public Result result() {
    return result;
  }

  public long seed() {
    return options.seed;
  }

  /** Takes the rows of a table as those of the matrix, and tells the user how it was read. */
  public Dataset accept(Dataset data) {
    data.notes().forEach(console::note);
    data.warnings().forEach(console::warn);
    console.nameRows(new RowNames("line", data.name(), data::line, true));
    result.put("n", data.size()).put("rows_dropped", data.rowsDropped());
    String dropped = data.rowsDropped() == 0 ? "" : "; " + data.rowsDropped() + " more dropped";
    result.row("Data", Formatting.count(data.size(), "row") + " of " + data.name() + dropped);
    return data;
  }

  /** Whether to stop at {@link #estimate}. */
  public boolean isDryRun() {
    return options.dryRun;
  }

  /** The result of a dry run. */
  public Result estimate(SymmetricMatrix matrix) {
    return estimate(matrix, 0);
  }

  /** The result of a dry run whose command holds so many bytes beside the factor. */
  public Result estimate(SymmetricMatrix matrix, long extraBytes) {
    Estimate alone = solver.estimate(matrix);
    result.put("n", matrix.size());
    Summaries.add(
        result,
        new Estimate(
            alone.factorization(),
            alone.tolerance(),
            alone.tileSize(),
            alone.factorBytes(),
            alone.memoryBytes() + extraBytes,
            alone.availableBytes(),
            alone.seconds()));
    return result;
  }

  /** Adds a factorization to the result, and makes it the subject of the page and the trace. */
  public void describe(Cholesky factor) {
    answer = answerFirst(result).summarySoFar();
    result.put("n", factor.size());
    Summaries.add(result, factor);
    analysis = (Diagnosis) factor.analysis().orElse(null);
  }

  /** Whether there will be a page, and so a use for {@link #plot}. */
  public boolean wantsPage() {
    return report.wantsPage();
  }

  /** Adds a plot to the page. */
  public void plot(Plot plot) {
    plots.add(plot);
  }

  Result perform(SolverOptions.Work work) throws IOException {
    timer.startedAt(console.startNanos());
    // Every command has its inputs before it first calls the solver.
    timer.begin(StageKind.READING);
    try {
      Path profile = options.profile.path();
      if (profile != null) {
        // The solver has read it; this keeps any output from replacing it.
        files.input(profile);
      }
      report.open(files);
      Result done = answerFirst(work.apply(this));
      if (analysis != null && console.leads()) {
        timer.begin(StageKind.WRITING);
        Heading heading =
            Headings.of(options.command, console, plots.isEmpty() ? new Result() : answer);
        report.write(analysis.within(timer.stages()), heading, done.summaryLines(), plots);
      } else if (!plots.isEmpty() && console.leads()) {
        report.writePage(new PlotPage(Headings.of(options.command, console, done), plots));
      } else if (report.wantsTrace()) {
        console.warn("nothing was factored, so no --report or --trace is written.");
      }
      return done;
    } catch (NotPositiveDefiniteException | RankFailureException known) {
      throw known; // Every process has heard of these.
    } catch (IOException | RuntimeException | Error thrown) {
      if (solver.processCount() > 1) {
        Failure failure = Failure.of(thrown, console.rowNames());
        Engine.of(solver).abort(failure.exitCode(), failure.problem());
      }
      throw thrown;
    }
  }

  /** Ends a result with where the whole command's time went. */
  Result conclude(Result done) {
    if (!options.dryRun) {
      Summaries.conclude(done, timer.stages(), analysis);
    }
    return done;
  }

  private Result answerFirst(Result summary) {
    return options.dryRun
        ? summary.leadWith(List.of("Estimated time", "Estimated memory", "Estimated factor"))
        : Summaries.answerFirst(summary, options.command.name());
  }

  /** Launchers give standard input to process 0 alone, so it passes that on. */
  private InputStream standardInput() {
    if (solver.processCount() == 1) {
      return console.in();
    }
    try {
      byte[] bytes = console.leads() ? console.in().readAllBytes() : new byte[0];
      return new ByteArrayInputStream(Engine.of(solver).broadcast(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException("standard input cannot be read: " + e.getMessage(), e);
    }
  }
}
