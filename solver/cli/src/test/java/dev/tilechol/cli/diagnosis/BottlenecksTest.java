package dev.tilechol.cli.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import dev.tilechol.instrumentation.diagnosis.Finding;
import dev.tilechol.solver.report.Bottlenecks;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BottlenecksTest {
  private static List<String> optionsIn(String text) {
    return Pattern.compile("--[a-z-]+").matcher(text).results().map(MatchResult::group).toList();
  }

  @Test
  void allAdviceNamesOptionsThatFactorHas() {
    List<String> real = optionsIn(CliRun.of("factor", "--help").out());
    for (Finding.Kind kind : Finding.Kind.values()) {
      String advice = Bottlenecks.advise(new Finding(kind, "culprit", ""));
      assertThat(optionsIn(advice)).as(advice).isNotEmpty().isSubsetOf(real);
    }
  }
}
