package dev.tilechol.cli.machine;

import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.lab.network.Guideline.Claim;
import dev.tilechol.lab.network.Guideline.Verdict;
import dev.tilechol.lab.network.Guideline.Violation;
import java.util.List;
import java.util.stream.Collectors;

/** What became of the guidelines, as a result shows it. */
record GuidelineSummary(List<Verdict> verdicts) {
  void addTo(Result result) {
    result.put("guidelines", verdicts.stream().map(GuidelineSummary::fields).toList());
    result.table(
        List.of("Guideline", "Verdict"), verdicts.stream().map(GuidelineSummary::row).toList());
    if (!violations().isEmpty()) {
      result.paragraph(lines("Violated", violations()));
    }
  }

  /** Adds the violations that were found under another tuning, and not under this one. */
  void addRepairs(Result result, GuidelineSummary earlier) {
    List<Claim> left = violations().stream().map(Violation::claim).toList();
    List<Violation> repaired =
        earlier.violations().stream().filter(found -> !left.contains(found.claim())).toList();
    result.put("repaired", repaired.stream().map(GuidelineSummary::fields).toList());
    if (!repaired.isEmpty()) {
      result.paragraph(lines("Repaired", repaired));
    }
  }

  private List<Violation> violations() {
    return verdicts.stream().flatMap(verdict -> verdict.violations().stream()).toList();
  }

  private static Fields fields(Verdict verdict) {
    return new Fields()
        .put("name", Values.name(verdict.guideline()))
        .put("checks", verdict.claims())
        .put("violations", verdict.violations().stream().map(GuidelineSummary::fields).toList());
  }

  private static Fields fields(Violation violation) {
    return new Fields()
        .put("slower", violation.claim().name())
        .put("slower_seconds", violation.seconds())
        .put("faster", violation.claim().boundName())
        .put("faster_seconds", violation.boundSeconds());
  }

  private static List<String> row(Verdict verdict) {
    int broken = verdict.violations().size();
    return List.of(
        verdict.guideline().statement(),
        (broken == 0 ? "holds in " : "violated in " + broken + " of ")
            + Formatting.count(verdict.claims(), "check"));
  }

  private static String lines(String label, List<Violation> violations) {
    return violations.stream()
        .map(
            v ->
                "%s: %s took %s, and %s %s."
                    .formatted(
                        label,
                        v.claim().name(),
                        Figures.seconds(v.seconds()),
                        v.claim().boundName(),
                        Figures.seconds(v.boundSeconds())))
        .collect(Collectors.joining("\n"));
  }
}
