package dev.tilechol.instrumentation.page;

import static dev.tilechol.instrumentation.ScriptedRun.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.instrumentation.ScriptedRun;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PageTest {
  static final String MARKUP = "</script></pre><img src=x onerror=alert(1)>&amp; {{data}} $1 \\";

  static String html(ScriptedRun scenario, List<Plot> plots) throws IOException {
    var out = new StringWriter();
    Map<String, String> glossary = Map.of("bulk", MARKUP);
    List<String> lines = List.of(MARKUP);
    var heading = new Heading(MARKUP, lines, lines, List.of(List.of(MARKUP, MARKUP)), lines);
    new Page(heading, List.of(MARKUP), scenario.diagnose(), glossary, plots).write(out);
    return out.toString();
  }

  /** One plot of each kind, with so many points. */
  static List<Plot> plots(int points) {
    var random = new Random(1);
    double[] x = random.doubles(points).toArray();
    double[] y = random.doubles(points).toArray();
    double[] values = random.doubles(points).toArray();
    values[0] = Double.NaN;
    var curves = List.of(Plot.Curve.line(MARKUP, x, values), Plot.Curve.dots("dots", x, y));
    return List.of(
        new Plot.Chart(MARKUP, MARKUP, MARKUP, MARKUP, curves),
        new Plot.Field(
            "field",
            "",
            new Plane("x", "y", x, y, 1, 0, 0),
            values,
            ColourScale.shared(true, values)),
        new Plot.Grid("grid", "", "x", "y", (int) Math.sqrt(points), values));
  }

  @Test
  void theVerdictNeedsNoScriptAndThePageNoNetwork() throws IOException {
    var scenario = new ScriptedRun(1, 2);
    scenario.steps(List.of(), 40, 50 * MS, 4, _ -> MS);
    String html = html(scenario, plots(9));

    assertThat(html.substring(0, html.indexOf("<script")))
        .contains("Throughout the run, time was lost", "critical-path", "CHAIN pivot");
    assertThat(html).doesNotContain("http:", "https:", "<img", "<link");
  }

  @Test
  void aNegligibleRunIsNotPraised() {
    var scenario = new ScriptedRun(1, 2);
    scenario.steps(List.of(), 2, MS, 1, _ -> MS);

    assertThat(new SummarySection(new Diagnosis(scenario.play(), _ -> "", 1)).html())
        .contains("The run was too short")
        .doesNotContain("as they should be");
  }

  @Test
  void fourMapsOfAMillionSitesStayUnderTwoMegabytes() throws IOException {
    double[] x = IntStream.range(0, 1 << 20).mapToDouble(i -> i % 1024).toArray();
    double[] y = IntStream.range(0, 1 << 20).mapToDouble(i -> i >> 10).toArray();
    var map = new Plot.Field("", "", new Plane("", "", x, y, 1, 1, 1), x, ColourScale.amounts(x));
    var out = new StringWriter();
    new PlotPage("", List.of(), List.of(map, map, map, map)).write(out);

    assertThat(out.toString()).hasSizeLessThan(2_000_000).contains("average of up to 4 sites");
  }

  @Test
  void aHugeRunWithHugePlotsStaysUnderFiveMegabytes() throws IOException {
    var scenario = new ScriptedRun(4, 100);
    scenario.steps(List.of(), 40, MS, 700, rank -> MS + 1000 * rank);
    assertThat(html(scenario, plots(200_000)).length()).isLessThan(5_000_000);
  }
}
