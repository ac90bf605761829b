package dev.tilechol.benchmarks.diagnosis;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RankShape;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.recording.TaskRecord;
import dev.tilechol.instrumentation.time.Clock;
import dev.tilechol.solver.report.Bottlenecks;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What always-on recording costs. It cannot be switched off, and two runs differ by more than it
 * costs, so the events of a real run are fed to a recorder again, with nothing between them. Run
 * alone, this topic pays for loading and compiling that code, as a real run does.
 */
public final class RecordingCost implements Topic {
  private static final RecorderOptions ALWAYS_ON =
      new RecorderOptions(false, 2, JvmMeter.THIS_PROCESS, null);

  /** Gives the recorded times, and pays for reading the real clock. */
  private static final class Playback implements Clock {
    long now;

    @Override
    public long nanos() {
      return System.nanoTime() == Long.MIN_VALUE ? 0 : now;
    }
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (String problem : List.of("--grid 32768", "--grid 16384 --tile-size 128")) {
      Traced traced = Traced.of(bench, "factor --threads 2 " + problem);
      Recording real = traced.run().recordings().getFirst();
      long start = System.nanoTime();
      Bottlenecks.analyse(List.of(recordAgain(real)), Map.of());
      double seconds = (double) (System.nanoTime() - start) / 1e9;
      bench.figure("tasks, " + problem, real.log().tasks().size());
      bench.atMost(
          "recording and diagnosis, percent of both workers' time, " + problem,
          100 * seconds / (2 * traced.launch().number("seconds.factor")),
          2);
    }
    long few = heapBytesAfter(10_000);
    bench.figure("heap of a recorder after 10,000 tasks, kB", (double) few / 1e3);
    bench.atMost(
        "the same after 10,000,000 tasks, kB", (double) heapBytesAfter(10_000_000) / 1e3, 1000);
  }

  private static Recording recordAgain(Recording real) {
    var clock = new Playback();
    var recorder = new Recorder(real.shape(), 1, clock, ALWAYS_ON);
    Map<Long, CriticalPathEstimate> paths = new HashMap<>();
    for (Log.Task task : real.log().tasks()) {
      TaskRecord record = recorder.known(task.taskClass(), -task.id(), 1);
      for (long producer : task.producers()) {
        record.input(Objects.requireNonNull(paths.get(producer)), false);
      }
      recorder.ready(record);
      recorder.started(record, task.worker());
      clock.now = task.endNanos();
      paths.put(task.id(), recorder.finished(record, task.worker(), task.flops(), 0));
    }
    return recorder.finish();
  }

  private static Recorder recorderAfter(int tasks) {
    var clock = new Playback();
    var recorder = new Recorder(new RankShape(0, 1, 1, List.of("task")), 1, clock, ALWAYS_ON);
    CriticalPathEstimate path = null;
    for (int i = 0; i < tasks; i++) {
      TaskRecord record = recorder.known(0, 0, 1);
      if (path != null) {
        record.input(path, false);
      }
      recorder.ready(record);
      recorder.started(record, 0);
      clock.now += 100_000;
      path = recorder.finished(record, 0, 1, 0);
    }
    return recorder;
  }

  /** The heap that is freed when a recorder is dropped. */
  private static long heapBytesAfter(int tasks) {
    long with = liveBytesHolding(recorderAfter(tasks));
    long freed = with - liveBytes();
    if (freed <= 0) {
      throw new IllegalStateException("the collector does not show the recorder's memory");
    }
    return freed;
  }

  private static long liveBytesHolding(Recorder recorder) {
    try {
      return liveBytes();
    } finally {
      Reference.reachabilityFence(recorder);
    }
  }

  /** The serial collector leaves dead objects in place in three full collections out of four. */
  private static long liveBytes() {
    long least = Long.MAX_VALUE;
    for (int collection = 0; collection < 4; collection++) {
      least = Math.min(least, bytesAfterCollection());
    }
    return least;
  }

  private static long bytesAfterCollection() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }
}
