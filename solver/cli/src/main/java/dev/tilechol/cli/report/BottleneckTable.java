package dev.tilechol.cli.report;

import static dev.tilechol.instrumentation.text.Figures.percent;
import static dev.tilechol.instrumentation.text.Figures.seconds;

import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.text.Figures;
import java.util.ArrayList;
import java.util.List;

/** The table that ends a summary: each phase, its cause, and beside them evidence and advice. */
public final class BottleneckTable {
  private static final int WIDTH = 100;

  private BottleneckTable() {}

  public static List<String> lines(Analysis analysis) {
    List<String> lines = new ArrayList<>();
    double bound = analysis.lowerBoundSeconds();
    String distance =
        bound > 0 ? " (the run took " + Figures.brief(analysis.seconds() / bound) + "x that)" : "";
    lines.add(
        "Worker utilization "
            + percent(analysis.utilization())
            + ", critical path "
            + seconds(analysis.criticalPathSeconds())
            + ", lower bound "
            + seconds(bound)
            + distance);
    for (String note : analysis.notes()) {
      wrap("", note, lines);
    }
    lines.add("");
    lines.add(cells("Until", "Lost", "Bounded by") + "Evidence and advice");
    for (Phase phase : analysis.phases()) {
      String cells =
          cells(seconds(phase.end()), seconds(phase.secondsLost()), phase.cause().label());
      wrap(cells, phase.evidence(), lines);
      wrap(" ".repeat(cells.length()), phase.advice(), lines);
    }
    return lines;
  }

  private static String cells(String until, String lost, String cause) {
    return cell(until, 9) + cell(lost, 9) + cell(cause, 15);
  }

  private static String cell(String text, int width) {
    return text + " ".repeat(Math.max(1, width - text.length()));
  }

  /** Adds text after a lead, broken at spaces into lines that hang below it. */
  private static void wrap(String lead, String text, List<String> lines) {
    var line = new StringBuilder(lead);
    for (String word : text.split(" ", -1)) {
      if (line.length() > lead.length() && line.length() + word.length() > WIDTH) {
        lines.add(line.toString().stripTrailing());
        line = new StringBuilder(" ".repeat(lead.length()));
      }
      line.append(word).append(' ');
    }
    lines.add(line.toString().stripTrailing());
  }
}
