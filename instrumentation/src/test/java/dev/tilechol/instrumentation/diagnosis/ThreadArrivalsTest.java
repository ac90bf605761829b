package dev.tilechol.instrumentation.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.instrumentation.api.ThreadArrivals;
import dev.tilechol.instrumentation.arrivals.ArrivalStatistics;
import dev.tilechol.instrumentation.arrivals.StepArrivals;
import dev.tilechol.instrumentation.page.Heading;
import dev.tilechol.instrumentation.page.Page;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RankShape;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.recording.TaskRecord;
import dev.tilechol.instrumentation.trace.TraceReader;
import dev.tilechol.instrumentation.trace.TraceWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ThreadArrivalsTest {
  private static final long MS = 1_000_000;
  private static final int WORKERS = 8;

  private long now;
  private Recorder recorder = newRecorder();

  private Recorder newRecorder() {
    return new Recorder(
        new RankShape(0, 1, WORKERS, List.of("wide")),
        1,
        () -> now,
        new RecorderOptions(true, Integer.MAX_VALUE, JvmMeter.NONE, null));
  }

  /** A task of one step, in which the workers arrive in the order of their numbers. */
  private void step(long... nanos) {
    TaskRecord task = recorder.known(0, 0, 1);
    recorder.ready(task);
    recorder.started(task, 0);
    long start = now;
    StepArrivals step = recorder.arrivals().stepOpened();
    for (int worker = 1; worker < nanos.length; worker++) {
      recorder.partStarted(task, worker);
    }
    now = start + nanos[0];
    recorder.arrivals().ownerArrived(step, nanos.length == 1);
    for (int worker = 1; worker < nanos.length; worker++) {
      now = start + nanos[worker];
      recorder.partFinished(worker);
      recorder.arrivals().helperArrived(step, worker, worker == nanos.length - 1);
    }
    recorder.finished(task, 0, 0, 0);
  }

  private void steps(int count, DoubleSupplier millis) {
    for (int i = 0; i < count; i++) {
      step(
          LongStream.generate(() -> Math.round(MS * millis.getAsDouble()))
              .limit(WORKERS)
              .sorted()
              .toArray());
    }
  }

  private Diagnosis diagnosis() {
    Recording sent = Recording.fromBytes(recorder.finish().toBytes());
    return new Diagnosis(new RecordedRun(List.of(sent), Map.of()), _ -> "", 0);
  }

  @Test
  void theFiguresAreThoseWorkedOutByHand() {
    step(MS, 2 * MS, 3 * MS, 4 * MS, 10 * MS);
    step(9 * MS, 10 * MS);
    step(7 * MS);
    Diagnosis diagnosis = diagnosis();
    ThreadArrivals arrivals = diagnosis.threadArrivals().orElseThrow();

    assertThat(arrivals.steps()).isEqualTo(2);
    assertThat(arrivals.reclaimableSeconds()).isEqualTo((9 + 8 + 7 + 6 + 1) / 1e3);
    assertThat(arrivals.idleRatio()).isEqualTo(31.0 / (5 * 10 + 2 * 10));
    assertThat(arrivals.interquartileSeconds()).isCloseTo((2 + 0.5) / 2e3, within(1e-15));
    assertThat(arrivals.laggardShare()).isEqualTo(0.5);
    assertThat(arrivals.shapiroWilkP()).isNaN();
    assertThat(diagnosis.notes()).anyMatch(note -> note.contains("31 ms of their time, 44%"));
  }

  @Test
  void stepsThatNobodyHelpedWithGiveNoFigures() {
    step(MS);
    assertThat(diagnosis().threadArrivals()).isEmpty();
  }

  @Test
  void aLongRunKeepsABoundedSampleAndEvenArrivalsAreNotWorthANote() {
    var random = new Random(1);
    steps(5_000, () -> 10 + 0.1 * random.nextGaussian());
    Diagnosis diagnosis = diagnosis();

    assertThat(diagnosis.threadArrivals().orElseThrow().sampleSize())
        .isEqualTo(Math.ceilDiv(5_000, 16));
    assertThat(diagnosis.notes()).noneMatch(note -> note.contains("unevenly"));
  }

  @Test
  void normalArrivalsAreRejectedAsOftenAsTheLevelSays() {
    var random = new Random(1);
    int[] rejected = new int[3];
    for (int run = 0; run < 400; run++) {
      recorder = newRecorder();
      steps(40, () -> 10 + 0.1 * random.nextGaussian());
      ThreadArrivals arrivals =
          ArrivalStatistics.of(List.of(recorder.finish().arrivals())).orElseThrow();
      rejected[0] += arrivals.dagostinoP() < 0.05 ? 1 : 0;
      rejected[1] += arrivals.shapiroWilkP() < 0.05 ? 1 : 0;
      rejected[2] += arrivals.andersonDarlingP() < 0.05 ? 1 : 0;
    }
    // The counts are binomial: 20, give or take three standard deviations of 4.4.
    for (int count : rejected) {
      assertThat(count).isBetween(7, 33);
    }
  }

  @Test
  void skewedArrivalsFailAlsoOnThePageOfASavedTrace() throws IOException {
    var random = new Random(1);
    steps(300, () -> 10 + random.nextExponential());
    Diagnosis live = diagnosis();
    var trace = new ByteArrayOutputStream();
    TraceWriter.write(live.run(), trace);
    var again =
        new Diagnosis(TraceReader.read(new ByteArrayInputStream(trace.toByteArray())), _ -> "", 0);
    var page = new StringWriter();
    new Page(Heading.of(""), List.of(), again, Map.of(), List.of()).write(page);

    assertThat(again.threadArrivals()).isEqualTo(live.threadArrivals());
    assertThat(page.toString())
        .contains("Shared steps in this run: 300.", "below 0.001 by D'Agostino")
        .contains("below 0.001 by Shapiro-Wilk", "below 0.001 by Anderson-Darling");
  }
}
