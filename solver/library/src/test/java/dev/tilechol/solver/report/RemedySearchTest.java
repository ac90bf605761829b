package dev.tilechol.solver.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.api.Suggestion;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RankShape;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.TaskRecord;
import dev.tilechol.instrumentation.trace.TraceReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** The rules for advice, on runs of a virtual clock. Each test spoils one healthy run of 10 s. */
class RemedySearchTest implements Headroom {
  private static final int ROUNDS = 200;

  private final List<String> asked = new ArrayList<>();
  private final Map<String, String> metadata = new HashMap<>();
  private long now;

  private double seconds = 10;
  private int workers = 2;
  private int cores = 2;
  private double busyShare = 1;
  private double onCoreShare = 1;
  private double pausedShare;
  private boolean oneChain;
  private Layout own = new Layout(512, 4, 1, 1);

  private int idleCores = 64;
  private OptionalLong amplerHeap = OptionalLong.of(3L << 30);
  private List<String> flatOptions = List.of();
  private double usualSeconds = 3;
  private double nestedSeconds = 20;

  @Override
  public int idleCores() {
    asked.add("cores");
    return idleCores;
  }

  @Override
  public OptionalLong amplerHeap() {
    asked.add("heap");
    return amplerHeap;
  }

  @Override
  public List<String> flatOptions() {
    return flatOptions;
  }

  @Override
  public Optional<Layout> usualLayout() {
    return Optional.of(new Layout(512, 4, 1, 1));
  }

  @Override
  public OptionalDouble usualSeconds() {
    asked.add("flat");
    return OptionalDouble.of(usualSeconds);
  }

  @Override
  public OptionalDouble nestedSeconds() {
    asked.add("nested");
    return OptionalDouble.of(nestedSeconds);
  }

  private Diagnosis diagnose() {
    now = 0;
    JvmMeter jvm =
        () ->
            new JvmMeter.Reading(
                now,
                (long) (pausedShare * now),
                0,
                (long) (onCoreShare * busyShare * workers * now));
    var recorder =
        new Recorder(
            new RankShape(0, 1, workers, List.of("compress")),
            1,
            () -> now,
            new RecorderOptions(true, cores, jvm, null));
    CriticalPathEstimate path = null;
    double round = seconds * 1e9 / ROUNDS;
    for (int step = 0; step < ROUNDS; step++) {
      now += Math.round((1 - busyShare) * round);
      TaskRecord[] tasks = new TaskRecord[oneChain ? 1 : workers];
      for (int worker = 0; worker < tasks.length; worker++) {
        tasks[worker] = recorder.known(0, 0, 0);
        if (oneChain && path != null) {
          tasks[worker].input(path, false);
        }
        recorder.ready(tasks[worker]);
        recorder.started(tasks[worker], worker);
      }
      now += Math.round(busyShare * round);
      for (int worker = 0; worker < tasks.length; worker++) {
        path = recorder.finished(tasks[worker], worker, 1000, 0);
      }
    }
    metadata.put("tile_size", "" + own.tileSize());
    metadata.put("process_rows", "" + own.processRows());
    metadata.put("process_columns", "" + own.processColumns());
    metadata.put("lookahead", "" + own.lookahead());
    return Bottlenecks.withRemedy(Bottlenecks.analyse(List.of(recorder.finish()), metadata), this);
  }

  private List<Suggestion> suggestions() {
    return diagnose().phases().stream().flatMap(phase -> phase.suggestion().stream()).toList();
  }

  private void suggests(String options, double predicted) {
    List<Suggestion> all = suggestions();
    assertThat(all).hasSize(1);
    assertThat(String.join(" ", all.getFirst().options())).isEqualTo(options);
    assertThat(all.getFirst().predictedSeconds()).isCloseTo(predicted, within(1e-6));
    assertThat(Bottlenecks.inBrief(diagnose())).isEmpty();
  }

  @Test
  void aHealthyRunAsksNothingAndHasNothingToSay() {
    own = new Layout(1024, 4, 1, 2);
    assertThat(suggestions()).isEmpty();
    assertThat(asked).isEmpty();
    assertThat(Bottlenecks.inBrief(diagnose())).contains("");
  }

  @Test
  void tilesFarTooSmallAreNamedThoughTheWorkersAreBusy() {
    own = new Layout(96, 4, 1, 1);
    suggests("--tile-size 512", 3);
    assertThat(diagnose().phases().getFirst().advice())
        .contains("96 rows are too small", "about 3 s instead of 10 s");
  }

  @Test
  void smallerTilesEndTheWaitsForLargeOnes() {
    own = new Layout(8192, 4, 1, 1);
    busyShare = 0.6;
    suggests("--tile-size 512", 3);
  }

  @Test
  void anotherGridIsNotCreditedWithTheWaits() {
    own = new Layout(512, 1, 4, 1);
    busyShare = 0.8;
    suggests("--process-grid 4x1", 3 + 2);
  }

  @Test
  void aLookaheadOfOneHalvesTheWaitsOfNone() {
    own = new Layout(512, 4, 1, 0);
    busyShare = 0.4;
    usualSeconds = 4;
    suggests("--lookahead 1", 4 + 6 / 2.0);
  }

  @Test
  void aLookaheadDoesNotShortenTheCriticalPath() {
    own = new Layout(512, 4, 1, 0);
    oneChain = true;
    usualSeconds = 4;
    assertThat(suggestions()).isEmpty();
  }

  @Test
  void dryRunsAreNotTrustedOnSharedCores() {
    own = new Layout(96, 4, 1, 1);
    workers = 8;
    assertThat(suggestions()).isEmpty();
    assertThat(Bottlenecks.inBrief(diagnose()).orElseThrow()).endsWith("--ranks within 2.");
  }

  @Test
  void lessThanAFifthIsNotWorthTyping() {
    own = new Layout(96, 4, 1, 1);
    usualSeconds = 8.1;
    assertThat(suggestions()).isEmpty();
    usualSeconds = 7.9;
    suggests("--tile-size 512", 7.9);
  }

  @Test
  void timeThatOtherJobsTookIsNotBlamedOnTheOptions() {
    own = new Layout(96, 4, 1, 1);
    onCoreShare = 0.3;
    busyShare = 0.7;
    usualSeconds = 2;
    assertThat(suggestions()).isEmpty();
    assertThat(diagnose().phases())
        .extracting(Phase::advice)
        .allMatch(text -> !text.contains("--"));
    assertThat(Bottlenecks.inBrief(diagnose()).orElseThrow())
        .startsWith("Other jobs had the cores");
  }

  @Test
  void onlyCoresThatAreIdleAreOffered() {
    cores = 16;
    suggests("--threads 16", 1.1 * 20 / 16);
    idleCores = 4;
    suggests("--threads 4", 1.1 * 20 / 4);
    idleCores = 2;
    assertThat(suggestions()).isEmpty();
  }

  @Test
  void moreThreadsAreNotOfferedToARunThatWaits() {
    cores = 4;
    busyShare = 0.3;
    assertThat(suggestions()).isEmpty();
  }

  @Test
  void pausesCallForAHeapOnlyIfOneWouldHelp() {
    pausedShare = 0.5;
    suggests("--memory 3g", 10 - 0.8 * 5);
    amplerHeap = OptionalLong.empty();
    assertThat(suggestions()).isEmpty();
    assertThat(Bottlenecks.inBrief(diagnose())).isEmpty();
  }

  @Test
  void theNestedFactorizationIsOfferedWhereItWouldWin() {
    flatOptions = List.of("--factorization");
    assertThat(suggestions()).isEmpty();
    nestedSeconds = 2;
    suggests("--factorization nested", 2);
  }

  @Test
  void theNestedFactorizationIsNeverAddedToOptionsThatItRefuses() {
    flatOptions = List.of("--tile-size");
    nestedSeconds = 2;
    assertThat(suggestions()).isEmpty();
    assertThat(diagnose().phases().getFirst().advice()).startsWith("Leave out --tile-size");
    own = new Layout(96, 4, 1, 1);
    suggests("--tile-size 512", 3);
    assertThat(diagnose().phases().getFirst().advice()).contains("Leave out --tile-size");
  }

  @Test
  void neitherAShortRunNorAPlantedFaultGetsOptions() {
    own = new Layout(96, 4, 1, 1);
    usualSeconds = 0.1;
    seconds = 0.9;
    assertThat(suggestions()).isEmpty();
    seconds = 10;
    metadata.put("perturb", "slow-task=compress:9");
    assertThat(suggestions()).isEmpty();
    assertThat(asked).isEmpty();
  }

  @Test
  void aTraceGivesTheSameAdvice() throws IOException {
    own = new Layout(96, 4, 1, 1);
    var trace = new ByteArrayOutputStream();
    diagnose().writeTrace(trace);
    Phase again =
        Bottlenecks.analyse(TraceReader.read(new ByteArrayInputStream(trace.toByteArray())))
            .phases()
            .getFirst();
    assertThat(again.suggestion()).contains(suggestions().getFirst());
  }
}
