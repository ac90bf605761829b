package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import java.util.Map;

/** The nested factorization's kernels, at their usual sizes, against OpenBLAS. */
public final class BlockSpeed implements Topic {
  @Override
  public void run(Bench bench) throws Exception {
    bench.note("OpenBLAS on its " + OpenBlas.checkedCore() + " kernels");
    Map<String, Double> theirs = KernelSpeed.seconds("BlockBenchmark.openBlas", "kernel");
    KernelSpeed.seconds("BlockBenchmark.tilechol", "kernel")
        .forEach(
            (kernel, seconds) -> {
              bench.figure(kernel + ": microseconds", seconds * 1e6);
              bench.figure("  speed over OpenBLAS's", KernelSpeed.at(theirs, kernel) / seconds);
            });
  }
}
