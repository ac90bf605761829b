package dev.tilechol.instrumentation.recording;

import static dev.tilechol.instrumentation.ScriptedRun.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.instrumentation.ScriptedRun;
import dev.tilechol.instrumentation.api.Progress;
import dev.tilechol.instrumentation.recording.Counter.OfClass;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RecorderTest {
  private final AtomicLong now = new AtomicLong(-7 * MS);

  private Recorder recorder(RecorderOptions options) {
    return new Recorder(new RankShape(0, 1, 2, List.of("only")), 1, now::get, options);
  }

  @Test
  void aSplitTaskCountsItsHelpersWorkAndItsOwnersWait() {
    Recorder recorder = recorder(new RecorderOptions(true, Integer.MAX_VALUE, JvmMeter.NONE, null));
    TaskRecord task = recorder.known(0, 0, 1);
    recorder.ready(task);
    recorder.started(task, 0);
    recorder.partStarted(task, 1);
    now.addAndGet(3 * MS);
    recorder.joinStarted(0);
    now.addAndGet(2 * MS);
    recorder.partFinished(1);
    recorder.joinFinished(0);
    recorder.finished(task, 0, 123, Long.MIN_VALUE);
    Recording recording = recorder.finish();

    TimeSeries series = recording.series();
    assertThat(series.total(OfClass.BUSY.index(0))).isCloseTo(8e6, within(1e-3));
    assertThat(series.total(OfClass.IDLE_AWAITING.index(0))).isCloseTo(2e6, within(1e-3));
    assertThat(series.total(Counter.PATH.index())).isCloseTo(5e6, within(1e-3));
    assertThat(recording.flops()).isEqualTo(123);
    assertThat(recording.log().parts()).containsExactly(new Log.Part(0, 0, 1, -7 * MS, -2 * MS));
  }

  @Test
  void aRecordingOfManyTasksIsNoLargerThanItsWindows() {
    Recorder recorder = recorder(RecorderOptions.PLAIN);
    CriticalPathEstimate path = null;
    for (int i = 0; i < 200_000; i++) {
      TaskRecord task = recorder.known(0, 0, 1);
      if (path != null) {
        task.input(path, false);
      }
      recorder.ready(task);
      recorder.started(task, 0);
      now.addAndGet(MS);
      path = recorder.finished(task, 0, 1, 0);
    }
    Recording recording = recorder.finish();

    assertThat(recording.toBytes().length)
        .isLessThan(Counter.count(1) * TimeSeries.MAX_WINDOWS * Double.BYTES);
    assertThat(recording.series().total(Counter.PATH.index())).isCloseTo(200e9, within(1.0));
    assertThat(recording.series().total(OfClass.BUSY.index(0))).isCloseTo(200e9, within(1.0));
  }

  @Test
  void aShortRunNeverReadsTheJvm() {
    var scenario = new ScriptedRun(1, 1);
    scenario.steps(List.of(), 10, MS, 4, _ -> 10 * MS);
    var readings = new AtomicLong();
    scenario.jvmAt = _ -> new JvmMeter.Reading(readings.incrementAndGet(), 0, 0, 0);
    scenario.play();
    assertThat(readings).hasValue(0);
  }

  @Test
  void thisProcessReportsItsCollections() {
    long before = JvmMeter.THIS_PROCESS.read().pauseNanos();
    for (int i = 0; i < 100 && JvmMeter.THIS_PROCESS.read().pauseNanos() == before; i++) {
      System.gc();
    }
    JvmMeter.Reading after = JvmMeter.THIS_PROCESS.read();
    assertThat(after.pauseNanos()).isGreaterThan(before).isLessThan(after.uptimeNanos());
    assertThat(after.compileNanos()).isPositive();
    assertThat(after.cpuNanos()).isPositive();
  }

  @Test
  void theTimeLeftOfASteadyRunIsExact() {
    var scenario = new ScriptedRun(1, 1);
    scenario.steps(List.of(), 100, 10 * MS, 9, _ -> 10 * MS);
    scenario.play();

    assertThat(scenario.progress).hasSizeBetween(50, 51);
    for (Progress progress : scenario.progress) {
      assertThat(progress.fraction()).isCloseTo(progress.elapsedSeconds() / 10, within(1e-9));
      assertThat(progress.secondsLeft()).isCloseTo(10 - progress.elapsedSeconds(), within(1e-9));
    }
    assertThat(scenario.progress.getLast()).isEqualTo(new Progress(1, 10, 0));
  }

  @Test
  void theTimeLeftForgetsASlowStart() {
    var meter = new ProgressMeter(100, 0);
    Progress progress = meter.at(1000 * MS);
    assertThat(progress.secondsLeft()).isNaN();
    for (int second = 2; second <= 51; second++) {
      meter.add(1, second * 1000L * MS);
      progress = meter.at(second * 1000L * MS);
    }
    assertThat(progress.secondsLeft()).isCloseTo(50, within(1e-9));
  }
}
