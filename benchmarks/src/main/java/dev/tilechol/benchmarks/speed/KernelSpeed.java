package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.tlr.simd.Simd;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks, and turns their times into ratios. */
public final class KernelSpeed implements Topic {
  @Override
  public void run(Bench bench) throws Exception {
    bench.note(
        "tilechol on "
            + Simd.bits()
            + "-bit vectors; OpenBLAS on its "
            + OpenBlas.checkedCore()
            + " kernels");
    Map<String, Double> ours = seconds("GemmBenchmark.tilechol", "shape");
    Map<String, Double> openBlas = seconds("GemmBenchmark.openBlas", "shape");
    ours.forEach(
        (shape, seconds) -> {
          bench.figure(shape + ": Gflop/s", ProductShape.parse(shape).flops() / seconds / 1e9);
          bench.atLeast(
              shape + ": speed over OpenBLAS's",
              at(openBlas, shape) / seconds,
              shape.equals(GemmBenchmark.SQUARE) ? 0.85 : 0.75);
        });
    Map<String, Double> ejml = seconds("GemmBenchmark.ejml", "shape", GemmBenchmark.SQUARE);
    bench.figure(
        GemmBenchmark.SQUARE + ": speed over EJML's",
        at(ejml, GemmBenchmark.SQUARE) / at(ours, GemmBenchmark.SQUARE));

    Map<String, Double> rows = seconds("CovarianceBenchmark", "smoothness");
    bench.figure(
        "Matern 0.5: nanoseconds for each entry",
        at(rows, "0.5") * 1e9 / CovarianceBenchmark.ENTRIES);
    bench.atMost("Matern 0.8: time over that of 0.5", at(rows, "0.8") / at(rows, "0.5"), 2);
  }

  static double at(Map<String, Double> seconds, String key) {
    return Objects.requireNonNull(seconds.get(key));
  }

  /** The median seconds of a call, for each value of a parameter, or for those named. */
  static Map<String, Double> seconds(String benchmark, String parameter, String... only)
      throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(benchmark)
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.SECONDS)
            .forks(1)
            .warmupIterations(2)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(5)
            .measurementTime(TimeValue.milliseconds(400))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    if (only.length > 0) {
      options.param(parameter, only);
    }
    Map<String, Double> seconds = new LinkedHashMap<>();
    for (RunResult result : new Runner(options.build()).run()) {
      seconds.put(
          result.getParams().getParam(parameter),
          result.getPrimaryResult().getStatistics().getPercentile(50));
    }
    return seconds;
  }
}
