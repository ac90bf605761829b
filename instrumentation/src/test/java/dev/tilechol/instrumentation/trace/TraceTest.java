package dev.tilechol.instrumentation.trace;

import static dev.tilechol.instrumentation.ScriptedRun.MS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.instrumentation.ScriptedRun;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.page.Heading;
import dev.tilechol.instrumentation.page.Page;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceTest {
  private static ScriptedRun scenario() {
    var scenario = new ScriptedRun(2, 2);
    scenario.steps(List.of(), 4, 30 * MS, 3, _ -> 5 * MS);
    return scenario;
  }

  private static String write(RecordedRun run) throws IOException {
    var out = new ByteArrayOutputStream();
    TraceWriter.write(run, out);
    return out.toString(UTF_8);
  }

  private static RecordedRun read(String text) throws IOException {
    return TraceReader.read(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  @Test
  void aTraceGivesTheSameDiagnosisAndTheSameFileAgain() throws IOException {
    Diagnosis live = scenario().diagnose();
    String text = write(live.run());
    Diagnosis again = ScriptedRun.diagnose(read(text));

    assertThat(write(again.run())).isEqualTo(text);
    assertThat(again.run().metadata()).containsEntry("origin", "scenario");
    assertThat(again.phases())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("secondsLost")
        .isEqualTo(live.phases());
    // The file rounds each window's sum to a nanosecond.
    assertThat(again.utilization()).isCloseTo(live.utilization(), within(1e-5));
  }

  @Test
  void aTraceOfVersionOneStaysReadable() throws IOException {
    try (InputStream in = TraceTest.class.getResourceAsStream("version-1.json")) {
      Diagnosis diagnosis = ScriptedRun.diagnose(TraceReader.read(in));
      assertThat(diagnosis.criticalPathSeconds()).isCloseTo(14e-6, within(1e-12));
      assertThat(diagnosis.phases()).extracting(Phase::advice).contains("CHAIN pivot");
    }
  }

  @Test
  void noTrackHasTheNumberThatPerfettoKeepsForTheIdleProcess() throws IOException {
    assertThat(write(scenario().play()))
        .contains("\"pid\":1,\"tid\":1", "\"pid\":2,\"tid\":2")
        .doesNotContain("\"pid\":0", "\"tid\":0");
  }

  @Test
  void theExactChainAlternatesPivotsAndBulk() {
    CriticalChain chain = CriticalChain.of(scenario().play());
    assertThat(chain.nanos()).isEqualTo(4 * 35 * MS);
    assertThat(chain.links())
        .extracting(link -> link.task().taskClass())
        .containsExactly(1, 0, 1, 0, 1, 0, 1, 0);
  }

  @Test
  void driftIsTakenOutSoThatNoMessageArrivesBeforeItLeaves() throws IOException {
    ScriptedRun scenario = scenario();
    scenario.drift = 100e-6;
    RecordedRun drifting = scenario.play();
    assertThat(drifting.recordings().getFirst().log().transfers())
        .anyMatch(arrival -> arrival.endNanos() < arrival.sentNanos());

    for (Recording recording : read(write(drifting)).recordings()) {
      assertThat(recording.log().transfers()).isNotEmpty();
      for (Log.Arrival arrival : recording.log().transfers()) {
        assertThat(arrival.endNanos() - arrival.sentNanos()).isCloseTo(3000, within(3L));
      }
    }
  }

  @Test
  void aRunThatKeptNoTraceSaysSo() {
    ScriptedRun scenario = scenario();
    scenario.traced = false;
    Diagnosis diagnosis = scenario.diagnose();
    assertThatThrownBy(() -> diagnosis.writeTrace(OutputStream.nullOutputStream()))
        .isInstanceOf(IllegalStateException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":2    | "version":3    | version 3
          "pid":2        | "pid":0        | out of range
          tilechol_trace | process_labels | not a tilechol trace
          "ranks":2      | "ranks":3      | event 2: "bytes_from"
          "cat":"task"   | "cat":"other"  | not as many
          "after":\\[]   | "after":[998]  | missing
          "after":\\[]   | "after":[0]    | follows itself
          "id":2,        | "id":0,        | two tasks
          "dur":         | "dur":-        | outside the run
          "ph":"b"       | "ph":"e"       | never began
          "flops":\\d+   | "flops":"many" | wrong type
          \\}\\n         | }{}            | more after its end
          ]}\\n          | ''             | cut short
          """)
  void damageIsRefusedAndNamed(String pattern, String replacement, String problem)
      throws IOException {
    String damaged = write(scenario().play()).replaceFirst(pattern, replacement);
    assertThatThrownBy(() -> read(damaged))
        .isInstanceOf(DamagedTraceException.class)
        .hasMessageContaining(problem);
  }

  @Test
  void everyTruncationIsRefused() throws IOException {
    String text = write(scenario().play()).strip();
    for (int length = 0; length < text.length(); length += length < 200 ? 1 : 197) {
      String cut = text.substring(0, length);
      assertThatThrownBy(() -> read(cut)).isInstanceOf(DamagedTraceException.class);
    }
  }

  @Test
  void aMutatedTraceIsRefusedOrGivesAPage() throws IOException {
    // The windows' sums are most of the file; their first values stand for the rest.
    String text =
        write(scenario().play()).replaceAll("(?<!done\":)(\\[\\d+,\\d+)[\\d,]{40,}", "$1");
    assertThat(read(text).isTraced()).isTrue();
    List<MatchResult> tokens =
        Pattern.compile("[\\d.]+|\"[^\"]*\"|[\\[\\]{}]").matcher(text).results().toList();
    String[] junk =
        "0 -1 1 7 1e308 2147483648 1152921504606846975 null \"\" [] {} ] [[".split(" ", -1);
    var random = new Random(5);
    int accepted = 0;
    for (int attempt = 0; attempt < 600; attempt++) {
      MatchResult token = tokens.get(random.nextInt(tokens.size()));
      String mutated =
          text.substring(0, token.start())
              + junk[random.nextInt(junk.length)]
              + text.substring(token.end());
      try {
        Diagnosis diagnosis = ScriptedRun.diagnose(read(mutated));
        new Page(Heading.of(""), List.of(), diagnosis, Map.of(), List.of())
            .write(Writer.nullWriter());
        accepted++;
      } catch (DamagedTraceException refused) {
        assertThat(refused.getMessage()).startsWith("is ");
      }
    }
    assertThat(accepted).isBetween(1, 300);
  }
}
