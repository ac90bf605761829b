package dev.tilechol.instrumentation.diagnosis;

import static dev.tilechol.instrumentation.ScriptedRun.BULK;
import static dev.tilechol.instrumentation.ScriptedRun.MS;
import static dev.tilechol.instrumentation.ScriptedRun.PIVOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.instrumentation.ScriptedRun;
import dev.tilechol.instrumentation.ScriptedRun.Task;
import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RecordedRun;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One planted case for each cause. A scenario's advice is the finding's kind and culprit. */
class CausesTest {
  private static final List<Task> START = List.of();

  private static ScriptedRun healthy(int ranks, int workers) {
    var scenario = new ScriptedRun(ranks, workers);
    scenario.steps(START, 40, MS, 8 * workers, _ -> 5 * MS);
    return scenario;
  }

  private static Phase onlyPhase(ScriptedRun scenario, Cause cause, String finding) {
    List<Phase> phases = scenario.diagnose().phases();
    assertThat(phases).extracting(Phase::cause).containsExactly(cause);
    assertThat(phases.getFirst().advice()).isEqualTo(finding);
    return phases.getFirst();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void aHealthyRunComputesThroughout(int ranks) {
    Phase phase = onlyPhase(healthy(ranks, 2), Cause.COMPUTE, "BUSY bulk");
    assertThat(phase.evidence()).contains("in bulk at 10 Gflop/s");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void aSlowPivotIsTheCriticalPathWhicheverRankRunsIt(int ranks) {
    var scenario = new ScriptedRun(ranks, 2);
    scenario.steps(START, 40, 100 * MS, 16, _ -> 5 * MS);
    onlyPhase(scenario, Cause.CRITICAL_PATH, "CHAIN pivot");
  }

  @Test
  void phasesNameTheLevelsOfTheirWorkAndOfWhatWasAwaited() {
    var scenario = new ScriptedRun(2, 2);
    List<Task> leaves = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      leaves.add(scenario.task(BULK, i % 2, 5 * MS));
      leaves.getLast().level = i / 2 % 10 < 8 ? i / 2 % 2 : 2;
    }
    List<Task> last = leaves;
    for (int i = 0; i < 10; i++) {
      last = List.of(scenario.task(PIVOT, i % 2, 50 * MS).after(last));
      last.getFirst().level = i < 9 ? 4 : 5;
    }
    List<Phase> phases = scenario.diagnose().phases();
    assertThat(phases).extracting(Phase::cause).containsExactly(Cause.COMPUTE, Cause.CRITICAL_PATH);
    assertThat(phases.getFirst().evidence())
        .contains("in bulk", "80% of the work was on levels 0 and 1; the top is 5.");
    assertThat(phases.getLast().evidence()).contains("pivot", "90% of the work was on level 4");
  }

  @Test
  void aGraphOfOneLevelNamesNone() {
    assertThat(healthy(1, 2).diagnose().phases().getFirst().evidence()).doesNotContain("level");
  }

  @Test
  void aSlowPivotIsNoImbalanceThoughWorkQueuesBehindIt() {
    var scenario = new ScriptedRun(2, 1);
    List<Task> pivot = START;
    for (int step = 0; step < 40; step++) {
      scenario.task(BULK, step % 2, 5 * MS).after(pivot);
      pivot = List.of(scenario.task(PIVOT, step % 2, 100 * MS).after(pivot));
    }
    onlyPhase(scenario, Cause.CRITICAL_PATH, "CHAIN pivot");
  }

  @Test
  void aSlowPivotIsNoImbalanceThoughTheLastInputQueuedBehindIt() {
    var scenario = new ScriptedRun(2, 1);
    List<Task> last = START;
    for (int step = 0; step < 40; step++) {
      Task pivot = scenario.task(PIVOT, step % 2, 100 * MS).after(last);
      last = List.of(pivot, scenario.task(BULK, step % 2, 5 * MS).after(last));
    }
    onlyPhase(scenario, Cause.CRITICAL_PATH, "CHAIN pivot");
  }

  @Test
  void oneVeryLongPivotDoesNotMakeItsRankSlow() {
    var scenario = new ScriptedRun(2, 1);
    List<Task> pivot = START;
    for (int step = 0; step < 40; step++) {
      scenario.task(BULK, step % 2, 5 * MS).after(pivot);
      pivot = List.of(scenario.task(PIVOT, step % 2, (step == 20 ? 3000 : 100) * MS).after(pivot));
      pivot.getFirst().flops = MS;
    }
    onlyPhase(scenario, Cause.CRITICAL_PATH, "CHAIN pivot");
  }

  @Test
  void ranksThatTakeTurnsAtAllTheWorkAreImbalanced() {
    var scenario = new ScriptedRun(2, 1);
    List<Task> last = START;
    for (int step = 0; step < 40; step++) {
      int loaded = step % 2;
      last = scenario.steps(last, 1, MS, 10, rank -> rank == loaded ? 10 * MS : MS);
    }
    assertThat(scenario.diagnose().phases()).extracting(Phase::cause).containsOnly(Cause.IMBALANCE);
  }

  @Test
  void aRunOfNegligibleLengthIsNotBlamed() {
    var scenario = new ScriptedRun(1, 2);
    scenario.task(PIVOT, 0, 5 * MS);
    RecordedRun run = scenario.play();
    Advisor kind = finding -> finding.kind().name();
    assertThat(new Diagnosis(run, kind, 0.006).phases())
        .extracting(Phase::advice)
        .containsExactly("TOO_SHORT");
    assertThat(new Diagnosis(run, kind, 0.004).phases())
        .extracting(Phase::advice)
        .containsExactly("CHAIN");
  }

  @Test
  void slowMessagesAreLatency() {
    ScriptedRun scenario = healthy(4, 2);
    scenario.latencyAt = _ -> 10 * MS;
    Phase phase = onlyPhase(scenario, Cause.COMMUNICATION, "LATENCY");
    assertThat(phase.evidence()).contains("of 4 kB, took 30 ms");
  }

  @Test
  void slowPayloadsAreBandwidth() {
    ScriptedRun scenario = healthy(4, 2);
    scenario.payloadNanos = 30 * MS;
    onlyPhase(scenario, Cause.COMMUNICATION, "BANDWIDTH");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aSlowRankIsNamed(int slow) {
    var scenario = new ScriptedRun(4, 2);
    List<Task> last = START;
    for (int step = 0; step < 40; step++) {
      last = scenario.steps(last, 1, 1000, 16, rank -> rank == slow ? 20 * MS : 5 * MS);
      last.forEach(task -> task.flops = 50 * MS);
    }
    Phase phase = onlyPhase(scenario, Cause.IMBALANCE, "SLOW_RANK " + slow);
    assertThat(phase.evidence()).contains("rank " + slow, "4 times more slowly");
  }

  @Test
  void aChainThatASlowRankHoldsUpIsThatRanksFault() {
    var scenario = new ScriptedRun(3, 2);
    List<Task> last = START;
    for (int step = 0; step < 90; step++) {
      last = List.of(scenario.task(PIVOT, step % 3, step % 3 == 1 ? 40 * MS : 10 * MS).after(last));
      last.getFirst().flops = 100 * MS;
    }
    onlyPhase(scenario, Cause.IMBALANCE, "SLOW_RANK 1");
  }

  @Test
  void aRankWithMoreWorkIsNotCalledSlowThoughTheOthersOnlyWaitForTheEnd() {
    var scenario = new ScriptedRun(2, 1);
    for (int i = 0; i < 100; i++) {
      scenario.task(BULK, i < 25 ? 0 : 1, 10 * MS);
    }
    List<Phase> phases = scenario.diagnose().phases();
    assertThat(phases).extracting(Phase::advice).containsExactly("BUSY bulk", "UNEVEN_WORK 1");
  }

  /** Each pivot fits beside the bulk that its predecessor released, if it starts first. */
  private static ScriptedRun pivotsBesideBulk() {
    var scenario = new ScriptedRun(1, 4);
    List<Task> pivot = START;
    for (int step = 0; step < 40; step++) {
      for (int i = 0; i < 24; i++) {
        scenario.task(BULK, 0, 5 * MS).after(pivot);
      }
      pivot = List.of(scenario.task(PIVOT, 0, 40 * MS).after(pivot));
    }
    return scenario;
  }

  @Test
  void ignoredPrioritiesAreBlamedAndHeededOnesAreNot() {
    onlyPhase(pivotsBesideBulk(), Cause.COMPUTE, "BUSY_BESIDE_CHAIN bulk");
    ScriptedRun scenario = pivotsBesideBulk();
    scenario.firstComeFirstServed = true;
    onlyPhase(scenario, Cause.PRIORITY, "OVERTAKEN");
  }

  @Test
  void tasksHeldByOrderAloneAreThrottled() {
    var scenario = new ScriptedRun(1, 4);
    List<Task> window = START;
    for (int step = 0; step < 40; step++) {
      window =
          List.of(
              scenario.task(BULK, 0, 10 * MS).heldUntil(window),
              scenario.task(BULK, 0, 10 * MS).heldUntil(window));
    }
    onlyPhase(scenario, Cause.THROTTLED, "HELD");
  }

  @Test
  void aHeldTaskTooShortToFillTheWaitIsNoThrottle() {
    var scenario = new ScriptedRun(1, 4);
    List<Task> pivot = START;
    for (int step = 0; step < 40; step++) {
      List<Task> held = List.of(scenario.task(BULK, 0, MS).heldUntil(pivot));
      pivot = List.of(scenario.task(PIVOT, 0, 50 * MS).after(held));
    }
    onlyPhase(scenario, Cause.CRITICAL_PATH, "CHAIN pivot");
  }

  @Test
  void tasksShorterThanTheirDispatchAreOverhead() {
    var scenario = new ScriptedRun(1, 2);
    scenario.steps(START, 40, 2000, 100, _ -> 2000);
    scenario.dispatchNanos = 3000;
    onlyPhase(scenario, Cause.OVERHEAD, "SMALL_TASKS");
  }

  @Test
  void collectionPausesAreTheJvm() {
    ScriptedRun scenario = healthy(1, 2);
    scenario.jvmAt = now -> new JvmMeter.Reading(now, Math.max(0, now - 820 * MS) / 2, 0, 0);
    List<Phase> phases = scenario.diagnose().phases();
    assertThat(phases).extracting(Phase::advice).containsExactly("BUSY bulk", "PAUSES");
    assertThat(phases.getLast().cause()).isEqualTo(Cause.JVM);
    assertThat(phases.getLast().evidence()).contains("50% of the time");
  }

  private static ScriptedRun slowStart() {
    var scenario = new ScriptedRun(1, 2);
    List<Task> cold = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      cold.add(scenario.task(BULK, 0, 100 * MS));
      cold.getLast().flops /= 20;
    }
    scenario.steps(cold, 40, MS, 16, _ -> 5 * MS);
    return scenario;
  }

  @Test
  void aSlowStartIsWarmUpOnlyWhileTheCompilerWorks() {
    onlyPhase(slowStart(), Cause.COMPUTE, "BUSY bulk");
    ScriptedRun scenario = slowStart();
    scenario.jvmAt = now -> new JvmMeter.Reading(now, 0, Math.min(now, 1500 * MS), 0);
    List<Phase> phases = scenario.diagnose().phases();
    assertThat(phases).extracting(Phase::advice).containsExactly("WARM_UP", "BUSY bulk");
    assertThat(phases.getFirst().end()).isCloseTo(1, within(0.05));
  }

  @Test
  void aSlowLinkAndThenASlowPivotShowInThatOrder() {
    var scenario = new ScriptedRun(2, 1);
    // A step of the first half takes 1 + 30 + 40 + 30 ms at most.
    scenario.latencyAt = now -> now < 1400 * MS ? 10 * MS : 1000;
    List<Task> half = scenario.steps(START, 20, MS, 8, _ -> 5 * MS);
    scenario.steps(half, 20, 80 * MS, 8, _ -> 5 * MS);
    List<Phase> phases = scenario.diagnose().phases();
    assertThat(phases).extracting(Phase::advice).containsExactly("LATENCY", "CHAIN pivot");
    assertThat(phases.getFirst().end()).isCloseTo(1.45, within(0.15));
  }

  @Test
  void aRunThatKeepsChangingStillHasFewPhases() {
    var scenario = new ScriptedRun(1, 8);
    scenario.steps(START, 8, 100 * MS, 160, _ -> 5 * MS);
    assertThat(scenario.diagnose().phases()).hasSizeLessThanOrEqualTo(PhaseSegmentation.MAX_PHASES);
  }

  @Test
  void coresLostToOtherJobsAreNoted() {
    ScriptedRun alone = healthy(1, 2);
    alone.jvmAt = now -> new JvmMeter.Reading(now, 0, 0, 2 * now);
    assertThat(alone.diagnose().notes()).isEmpty();
    ScriptedRun crowded = healthy(1, 2);
    crowded.jvmAt = now -> new JvmMeter.Reading(now, 0, 0, now / 2);
    assertThat(crowded.diagnose().notes()).singleElement().asString().contains("at most 25%");
  }

  @Test
  void moreWorkersThanCoresAreNoted() {
    assertThat(healthy(4, 1).diagnose().notes()).isEmpty();
    ScriptedRun scenario = healthy(4, 1);
    scenario.coresOfEachRank = 0.5;
    Diagnosis diagnosis = scenario.diagnose();
    assertThat(diagnosis.notes()).singleElement().asString().startsWith("4 workers shared 2 cores");
    assertThat(diagnosis.phases().getFirst().advice()).startsWith("BUSY_ON_SHARED_CORES");
  }
}
