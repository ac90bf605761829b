package dev.tilechol.lab.tuning;

import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.run.TaskRuntime;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.solver.ranks.LoopGraph;
import dev.tilechol.solver.ranks.Workspaces;
import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Measures the speed-up curves of moldable tasks in this process. A step is a skinny product, as in
 * sampling, and steps follow each other inside one task of the real runtime.
 */
public final class SpeedUpMeter {
  private static final int ROWS = 1024;
  private static final int SAMPLES = 16;

  /** The inner sides of the products, which take from a quarter to 64 million flops. */
  private static final int[] DEPTHS = {8, 32, 128, 512, 2048};

  private static final long FLOPS_PER_TIMING = 1L << 28;
  private static final int ROUNDS = 7;

  /** Past this, only its multiples are tried, and a count between two is taken for the lower. */
  private static final int EVERY_COUNT_UP_TO = 8;

  private final Matrix a = Matrix.zeros(ROWS, DEPTHS[DEPTHS.length - 1]);
  private final Matrix b = Matrix.zeros(a.columns(), SAMPLES);
  private final Matrix c = Matrix.zeros(ROWS, SAMPLES);

  private SpeedUpMeter() {}

  /** The curves for up to so many workers. It takes about half a second for each count tried. */
  public static SpeedUps measure(int workers) throws InterruptedException {
    var meter = new SpeedUpMeter();
    List<double[]> nanos = new ArrayList<>();
    try (Job job = Job.open(JobOptions.loopback(1))) {
      // The first timings would include the compiler's work.
      meter.time(job, Math.min(2, workers));
      for (int count = 1; count <= workers; count++) {
        boolean tried =
            count <= EVERY_COUNT_UP_TO || count % EVERY_COUNT_UP_TO == 0 || count == workers;
        nanos.add(tried ? meter.time(job, count) : nanos.getLast());
      }
    }
    List<SpeedUps.Curve> curves = new ArrayList<>();
    for (int size = 0; size < DEPTHS.length; size++) {
      List<Double> speedUps = new ArrayList<>();
      for (double[] times : nanos) {
        speedUps.add(nanos.getFirst()[size] / times[size]);
      }
      curves.add(new SpeedUps.Curve(flops(DEPTHS[size]), speedUps));
    }
    return new SpeedUps(curves);
  }

  private static long flops(int depth) {
    return 2L * ROWS * SAMPLES * depth;
  }

  /** The median time of each size of step, when all the workers are allotted to it. */
  private double[] time(Job job, int workers) throws InterruptedException {
    var options = RuntimeOptions.of(workers).withSpeedUps(SpeedUps.alwaysGaining(workers));
    var workspaces = new Workspaces(workers);
    double[] nanos = new double[DEPTHS.length];
    try (var runtime = new TaskRuntime(job.endpoints().getFirst(), options)) {
      runtime.run(
          new LoopGraph(1, 1),
          (_, context) ->
              workspaces.run(
                  context, work -> Arrays.setAll(nanos, size -> median(DEPTHS[size], work))));
    }
    return nanos;
  }

  private double median(int depth, Workspace work) {
    long[] nanos = new long[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      for (long done = 0; done < FLOPS_PER_TIMING; done += flops(depth)) {
        Gemm.add(1, a.columnRange(0, depth), b.rowRange(0, depth), c, work);
      }
      nanos[round] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return (double) nanos[ROUNDS / 2];
  }
}
