package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Launch;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Simulates 16 ranks of 16 cores from traces of a large problem, against the time of one core at
 * the best of the tile sizes. That time is the traced tasks' sum, so the traces may use all cores.
 */
public final class SimulatedScaling implements Topic {
  private static final String FACTOR = "factor --grid 262144 --kernel exponential --trace FILE";
  private static final List<Integer> TILE_SIZES = List.of(1024, 2048);
  private static final List<Integer> LOOKAHEADS = List.of(2, 4);
  private static final int CORES = 256;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    double oneCore = Double.POSITIVE_INFINITY;
    double allCores = Double.POSITIVE_INFINITY;
    Path trace = Files.createTempFile("tilechol-trace", ".json");
    try {
      for (int tileSize : TILE_SIZES) {
        Launch.of(bench.tilechol(FACTOR + " --tile-size " + tileSize, trace));
        oneCore = Math.min(oneCore, simulate(bench, trace, tileSize, "--threads 1"));
        for (int lookahead : LOOKAHEADS) {
          String options = "--ranks 16 --threads 16 --lookahead " + lookahead;
          allCores = Math.min(allCores, simulate(bench, trace, tileSize, options));
        }
      }
    } finally {
      Files.delete(trace);
    }
    bench.atLeast("simulated efficiency of the best of these", oneCore / CORES / allCores, 0.7);
  }

  private static double simulate(Bench bench, Path trace, int tileSize, String options)
      throws IOException, InterruptedException {
    double seconds =
        Launch.of(bench.tilechol("replay FILE " + options, trace)).number("predicted_seconds");
    bench.figure("simulated seconds, tiles of " + tileSize + ", " + options, seconds);
    return seconds;
  }
}
