package dev.tilechol.cli.diagnosis;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.options.Summaries;
import dev.tilechol.cli.report.Report;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.instrumentation.trace.CriticalChain;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Analyses a saved trace. */
@Command(
    name = "report",
    header = "Analyse a saved trace again, and draw its page.",
    footer = {"  tilechol factor --trace run.json", "  tilechol report run.json --report run.html"})
public final class ReportCommand implements Subcommand {
  @Parameters(paramLabel = "TRACE", description = "A file that --trace wrote.")
  private Path tracePath = Path.of("");

  @Option(names = "--report", paramLabel = "FILE", description = "Write the HTML page.")
  private @Nullable Path pagePath;

  @Override
  public Result run(Console console) {
    var files = new UserFiles(console);
    Source trace = files.input(tracePath);
    OutputFile page = pagePath == null ? null : files.output(pagePath);
    Report report = Report.of(TraceFiles.read(trace));
    if (page != null && console.leads()) {
      page.writeText(report.page()::write);
    }
    return describe(report.diagnosis());
  }

  private static Result describe(Diagnosis diagnosis) {
    RecordedRun run = diagnosis.run();
    CriticalChain chain = CriticalChain.of(run);
    double exactSeconds = (double) chain.nanos() / 1e9;
    var result = new Result();
    result
        .put("seconds.factor", diagnosis.seconds())
        .put("run.threads", run.recordings().getFirst().shape().workers())
        .put("run.ranks", run.ranks())
        .put("analysis.exact_critical_path_seconds", exactSeconds);
    result.row(
        "Factored in",
        Figures.seconds(diagnosis.seconds())
            + " by "
            + Formatting.count(run.workers(), "worker")
            + " on "
            + Formatting.count(run.ranks(), "rank"));
    result.row(
        "Exact critical path",
        Figures.seconds(exactSeconds)
            + " through "
            + Formatting.count(chain.links().size(), "task"));
    Summaries.add(result, diagnosis);
    return result;
  }
}
