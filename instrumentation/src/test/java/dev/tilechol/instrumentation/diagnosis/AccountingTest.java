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
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.trace.CriticalChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AccountingTest {
  /** Sums of doubles over a few hundred windows; a nanosecond is far above their round-off. */
  private static final double EXACT = 1e-9;

  @Example
  void aDiamondHasItsKnownFigures() {
    var scenario = new ScriptedRun(2, 1);
    scenario.latencyAt = _ -> MS;
    List<Task> top = List.of(scenario.task(PIVOT, 0, 10 * MS));
    Task urgent = scenario.task(PIVOT, 0, 20 * MS).after(top);
    Task remote = scenario.task(BULK, 1, 50 * MS).after(top);
    scenario.task(BULK, 0, 4 * MS).after(List.of(urgent, remote));
    Diagnosis diagnosis = scenario.diagnose();
    TimeWindows windows = diagnosis.windows();

    assertThat(diagnosis.seconds()).isCloseTo(0.070, within(EXACT));
    assertThat(diagnosis.criticalPathSeconds()).isCloseTo(0.064, within(EXACT));
    assertThat(diagnosis.lowerBoundSeconds()).isCloseTo(0.064, within(EXACT));
    assertThat(diagnosis.utilization()).isCloseTo(84.0 / 140, within(EXACT));
    assertThat(windows.greatest(Counter.PATH_WITH_TRANSFERS, WindowRange.ALL))
        .isCloseTo(70e6, within(1.0));
    assertThat(windows.greatest(Counter.URGENT_PATH, WindowRange.ALL)).isCloseTo(34e6, within(1.0));
    // Rank 1 waits out the first transfer, and rank 0 the second.
    assertThat(diagnosis.losses().nanos(Cause.COMMUNICATION, WindowRange.ALL))
        .isGreaterThanOrEqualTo(6e6 - 1)
        .isLessThanOrEqualTo(9e6 + 1);
  }

  @Example
  void theBusiestRankBoundsARunWithAShortChain() {
    var scenario = new ScriptedRun(2, 2);
    for (int i = 0; i < 10; i++) {
      scenario.task(BULK, i == 0 ? 0 : 1, 10 * MS);
    }
    assertThat(scenario.diagnose().lowerBoundSeconds()).isCloseTo(0.045, within(EXACT));
  }

  @Example
  void aRunOfNoTasksHasOnePhase() {
    Diagnosis diagnosis = new ScriptedRun(1, 1).diagnose();
    assertThat(diagnosis.phases()).hasSize(1);
    assertThat(diagnosis.utilization()).isZero();
  }

  @Property(tries = 60, seed = "5")
  void theBooksBalanceOnAnyGraph(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 5) int ranks,
      @ForAll @IntRange(min = 1, max = 4) int workers) {
    var random = new Random(seed);
    var scenario = new ScriptedRun(ranks, workers);
    scenario.dispatchNanos = random.nextLong(MS / 10);
    scenario.payloadNanos = random.nextLong(5 * MS);
    scenario.firstComeFirstServed = random.nextBoolean();
    List<Task> tasks = new ArrayList<>();
    double work = 0;
    for (int i = 0; i < 150; i++) {
      long nanos = 1 + random.nextLong(10 * MS);
      Task task = scenario.task(random.nextInt(2), random.nextInt(ranks), nanos);
      task.after(tasks.stream().filter(_ -> random.nextInt(30) == 0).toList());
      task.heldUntil(tasks.stream().filter(_ -> random.nextInt(100) == 0).toList());
      tasks.add(task);
      work += (double) nanos / 1e9;
    }
    Diagnosis diagnosis = scenario.diagnose();
    double idle = diagnosis.seconds() - work / (ranks * workers);

    double covered = 0;
    double lost = 0;
    for (Phase phase : diagnosis.phases()) {
      assertThat(phase.start()).isEqualTo(covered).isLessThan(phase.end());
      assertThat(phase.evidence()).doesNotContain("unknown");
      covered = phase.end();
      lost += phase.secondsLost();
    }
    assertThat(covered).isEqualTo(diagnosis.seconds());
    assertThat(lost).isCloseTo(idle, within(EXACT));
    assertThat(diagnosis.criticalPathSeconds())
        .isCloseTo((double) CriticalChain.of(diagnosis.run()).nanos() / 1e9, within(EXACT));
    assertThat(diagnosis.lowerBoundSeconds()).isLessThanOrEqualTo(diagnosis.seconds() + EXACT);

    double charged = 0;
    for (Cause cause : Cause.values()) {
      charged += diagnosis.losses().nanos(cause, WindowRange.ALL) / 1e9 / (ranks * workers);
    }
    // A charge is spread evenly over its wait, so it can spill into a busier window.
    assertThat(charged).isCloseTo(idle, within(0.05 * diagnosis.seconds()));
  }
}
