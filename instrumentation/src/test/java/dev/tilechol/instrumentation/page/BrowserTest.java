package dev.tilechol.instrumentation.page;

import static dev.tilechol.instrumentation.ScriptedRun.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tilechol.instrumentation.ScriptedRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a page in headless Chromium, where probe.js uses it and writes down what it sees. */
class BrowserTest {
  private static final Path LEFT_OUT = Path.of("target", "left-out", "page");
  private static final int NOT_FOUND = 127;

  @TempDir private Path folder;

  @Test
  void thePageDrawsZoomsAndKeepsTextAsText() throws Exception {
    var scenario = new ScriptedRun(2, 2);
    scenario.steps(List.of(), 10, 50 * MS, 4, _ -> 10 * MS);
    List<Plot> plots = new ArrayList<>(PageTest.plots(400));
    plots.addAll(PageTest.plots(1));

    assertThat(probe(PageTest.html(scenario, plots)))
        .containsExactly(
            "errors: none",
            "the run is folded: true",
            "figures: 12",
            "blank figures: 0",
            "images: 0",
            "text kept: true",
            "critical path marked: true",
            "first bar: pivot [0,0]: 50 ms on rank 0, worker 0",
            "time charts that a drag redraws: 5",
            "reset restores: true");
  }

  private List<String> probe(String html) throws IOException, InterruptedException {
    Path page = folder.resolve("page.html");
    try (InputStream in = BrowserTest.class.getResourceAsStream("probe.js")) {
      String probe = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      Files.writeString(page, html.replace("<body>", "<body><script>" + probe + "</script>"));
    }
    Path dom = folder.resolve("dom.html");
    Path log = folder.resolve("log.txt");
    Process browser =
        new ProcessBuilder(
                "../scripts/chromium",
                "--virtual-time-budget=5000",
                "--dump-dom",
                page.toUri().toString())
            .redirectOutput(dom.toFile())
            .redirectError(log.toFile())
            .start();
    boolean ended = browser.waitFor(5, TimeUnit.MINUTES);
    browser.descendants().forEach(ProcessHandle::destroy);
    browser.destroy();
    assertThat(ended).as("Chromium ends").isTrue();
    Files.deleteIfExists(LEFT_OUT);
    if (browser.exitValue() == NOT_FOUND) {
      Files.createDirectories(LEFT_OUT.getParent());
      Files.writeString(LEFT_OUT, "Left out: the page in a browser. .ci/page installs Chromium.\n");
    }
    assumeTrue(browser.exitValue() != NOT_FOUND, "Chromium is not installed");
    String text = Files.readString(dom);
    assertThat(text).as(Files.readString(log)).contains("<output>");
    return text.substring(text.indexOf("<output>") + 8, text.indexOf("</output>")).lines().toList();
  }
}
