package dev.tilechol.cli.report;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.page.Heading;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.instrumentation.page.PlotPage;
import dev.tilechol.instrumentation.trace.TraceWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files in which a run explains itself. */
public final class ReportOptions {
  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an HTML page of the results, and of where the time went.")
  private @Nullable Path pagePath;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write every task and transfer as JSON, for report, replay and Perfetto.")
  private @Nullable Path tracePath;

  private @Nullable OutputFile page;
  private @Nullable OutputFile trace;

  /** Claims the files before the work, so that a bad name costs no run. */
  public void open(UserFiles files) {
    page = pagePath == null ? null : files.output(pagePath);
    trace = tracePath == null ? null : files.output(tracePath);
  }

  /** Whether the solver must log each task, which the page's timeline needs too. */
  public boolean wantsTrace() {
    return pagePath != null || tracePath != null;
  }

  /** Writes the page of a command that factored nothing, if one was asked for. */
  public void writePage(PlotPage plots) {
    if (page != null) {
      page.writeText(plots::write);
    }
  }

  public boolean wantsPage() {
    return pagePath != null;
  }

  /** Writes those of the files that were asked for. */
  public void write(Diagnosis analysis, Heading heading, List<String> summary, List<Plot> plots) {
    if (!wantsTrace()) {
      return;
    }
    var report = new Report(analysis, heading.title(), summary);
    if (trace != null) {
      trace.write(out -> TraceWriter.write(report.run(), out));
    }
    if (page != null) {
      page.writeText(report.page(heading, plots)::write);
    }
  }
}
