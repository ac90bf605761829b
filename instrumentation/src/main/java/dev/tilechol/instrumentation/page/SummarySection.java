package dev.tilechol.instrumentation.page;

import static dev.tilechol.instrumentation.text.Figures.percent;
import static dev.tilechol.instrumentation.text.Figures.seconds;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.stages.StageSummary;
import java.util.EnumMap;
import java.util.Map;

/** The part of the page that says, in words, what bounded the run. */
final class SummarySection {
  private final Diagnosis diagnosis;
  private final StringBuilder html = new StringBuilder();

  SummarySection(Diagnosis diagnosis) {
    this.diagnosis = diagnosis;
  }

  /** A cause in words that need no knowledge of task graphs. */
  static String plainly(Cause cause) {
    return switch (cause) {
      case COMPUTE -> "busy computing";
      case CRITICAL_PATH -> "waiting for an earlier step";
      case COMMUNICATION -> "waiting for the network";
      case IMBALANCE -> "waiting for an overloaded rank";
      case PRIORITY -> "waiting for work done out of order";
      case THROTTLED -> "held back by the lookahead limit";
      case OVERHEAD -> "waiting to be handed work";
      case JVM -> "slowed down by Java itself";
    };
  }

  static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  String html() {
    element("p", "headline", headline());
    html.append("<div class=\"figures\">");
    int workers = diagnosis.run().workers();
    int ranks = diagnosis.run().ranks();
    figure(
        seconds(diagnosis.seconds()),
        "taken by "
            + (workers == 1 ? "1 worker" : workers + " workers")
            + (ranks == 1 ? "" : " on " + ranks + " ranks"));
    figure(percent(diagnosis.utilization()), "of their time spent working");
    figure(seconds(diagnosis.lowerBoundSeconds()), "at the least, with a perfect schedule");
    figure(seconds(diagnosis.criticalPathSeconds()), "for the steps that cannot overlap");
    html.append("</div>");
    if (!diagnosis.stages().isEmpty()) {
      element("p", "evidence", "The whole command: " + StageSummary.sentence(diagnosis.stages()));
    }
    diagnosis.notes().forEach(note -> element("p", "note", note));
    diagnosis.phases().forEach(this::phase);
    return html.toString();
  }

  private String headline() {
    if (diagnosis.isTooShort()) {
      return "The run was too short to have a bottleneck.";
    }
    Map<Cause, Double> shares = new EnumMap<>(Cause.class);
    for (Phase phase : diagnosis.phases()) {
      shares.merge(phase.cause(), (phase.end() - phase.start()) / diagnosis.seconds(), Double::sum);
    }
    var chief = shares.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow();
    String when = shares.size() == 1 ? "Throughout" : "For " + percent(chief.getValue()) + " of";
    return chief.getKey() == Cause.COMPUTE
        ? when + " the run, the workers were busy computing, as they should be."
        : when + " the run, time was lost: workers were " + plainly(chief.getKey()) + ".";
  }

  private void figure(String value, String meaning) {
    html.append("<div>");
    element("b", "value", value);
    element("span", "meaning", meaning);
    html.append("</div>");
  }

  private void phase(Phase phase) {
    String cause = phase.cause().label();
    html.append("<div class=\"phase\" style=\"--cause: var(--").append(cause).append(")\"><div>");
    element("b", "plainly", plainly(phase.cause()));
    element("code", "cause", cause);
    element(
        "span",
        "meaning",
        seconds(phase.start())
            + " to "
            + seconds(phase.end())
            + "; "
            + seconds(phase.secondsLost())
            + " lost to waiting");
    html.append("</div><div>");
    element("p", "evidence", phase.evidence());
    element("p", "advice", phase.advice());
    html.append("</div></div>\n");
  }

  private void element(String tag, String style, String text) {
    html.append('<').append(tag).append(" class=\"").append(style).append("\">");
    html.append(escape(text)).append("</").append(tag).append('>');
  }
}
