package dev.tilechol.benchmarks.replay;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.comm.transport.NativeFunction;
import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a command on core 0, and samples that core's speed meanwhile, with products like those of
 * low-rank tiles. A shared machine's speed can change by a third from one run to the next.
 */
final class Yardstick {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Duration PAUSE = Duration.ofMillis(150);

  private static final int ROWS = 1024;
  private static final int COLUMNS = 32;

  /** Together they outgrow the caches, as the tiles of a factor do. */
  private static final int FACTORS = 512;

  private static final int PRODUCTS_IN_SAMPLE = 64;
  private static final int WARMING_SAMPLES = 300;

  /**
   * @param gigaflops the mean rate of the samples
   * @param share the part of the time that they left to the command
   */
  record Timed(FinishedProcess launch, double gigaflops, double share) {}

  private record Samples(double gigaflops, long processorNanos) {}

  private final Matrix[] factors = new Matrix[FACTORS];
  private final Workspace work = new Workspace();
  private int next;

  Yardstick() {
    var random = new SplittableRandom(1);
    Arrays.setAll(
        factors, _ -> Matrix.wrap(random.doubles(ROWS * COLUMNS).toArray(), ROWS, COLUMNS));
    for (int i = 0; i < WARMING_SAMPLES; i++) {
      sample();
    }
  }

  /** The command has {@link LongTurns}. */
  Timed run(Bench bench, List<String> command) throws IOException, InterruptedException {
    var over = new AtomicBoolean();
    CompletableFuture<Samples> sampling =
        CompletableFuture.supplyAsync(() -> sampleUntil(over), Thread.ofPlatform()::start);
    FinishedProcess launch;
    try {
      launch = LongTurns.run(bench, Bench.under("taskset -c 0", command));
    } finally {
      over.set(true);
    }
    Samples samples = sampling.join();
    double taken = (double) samples.processorNanos / 1e9 / launch.seconds();
    return new Timed(launch, samples.gigaflops, 1 - taken);
  }

  private Samples sampleUntil(AtomicBoolean over) {
    stayOnFirstCore();
    var rates = new DoubleSummaryStatistics();
    do {
      rates.accept(sample());
      LockSupport.parkNanos(PAUSE.toNanos());
    } while (!over.get());
    return new Samples(rates.getAverage(), THREADS.getCurrentThreadCpuTime());
  }

  /** Returns its flops for each nanosecond on the processor. */
  private double sample() {
    long start = THREADS.getCurrentThreadCpuTime();
    for (int i = 0; i < PRODUCTS_IN_SAMPLE; i++) {
      long mark = work.mark();
      Matrix left = factors[next];
      Gemm.product(left, Gemm.inner(left, factors[next + 1], work), work);
      work.release(mark);
      next = (next + 2) % FACTORS;
    }
    return (double) work.takeFlops() / (double) (THREADS.getCurrentThreadCpuTime() - start);
  }

  private static void stayOnFirstCore() {
    try (Arena arena = Arena.ofConfined()) {
      long mask = arena.allocateFrom(JAVA_LONG, 1).address();
      if (NativeFunction.ofC("sched_setaffinity").call(0, Long.BYTES, mask) != 0) {
        throw new IllegalStateException("this process may not run on core 0");
      }
    }
  }
}
