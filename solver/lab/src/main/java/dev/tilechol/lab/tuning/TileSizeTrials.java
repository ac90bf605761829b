package dev.tilechol.lab.tuning;

import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.lab.network.RoundTimes;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.api.Transport;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.profile.Profile;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The times of one flat factorization on one rank, with the default tile size, half of it and twice
 * it.
 */
public record TileSizeTrials(int n, List<SizeTimes> trials) {
  private static final List<Double> SCALES = List.of(0.5, 1.0, 2.0);
  private static final int ROUNDS = 5;
  private static final int ROWS_FOR_TWO_WORKERS = 16_384;

  /** One multiple of the default size. */
  public record SizeTimes(double scale, int tileSize, RoundTimes times) {}

  /** A problem with the same entries for each worker on any machine, since many need many tiles. */
  public static int usualRows(int workers) {
    return (int) Math.round(ROWS_FOR_TWO_WORKERS * Math.sqrt(Math.max(1, workers / 2.0)));
  }

  /** Factors the matrix again and again in this process. The listener hears of each round. */
  public static TileSizeTrials measure(
      SymmetricMatrix matrix, int workers, Consumer<String> stage) {
    int usual;
    // This run also lets the JVM compile the kernels.
    try (Solver solver = alone(workers).factorization(FactorizationKind.FLAT).build();
        Cholesky factor = solver.factor(matrix)) {
      usual = factor.tiles().size();
    }
    int[] sizes =
        SCALES.stream()
            .mapToInt(s -> Profile.DEFAULT.withTileScale(s).tileSize(usual, matrix.size(), 1))
            .toArray();
    double[][] seconds = new double[sizes.length][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      stage.accept("tile sizes, round " + (round + 1) + " of " + ROUNDS);
      for (int turn = 0; turn < sizes.length; turn++) {
        int i = (round + turn) % sizes.length;
        seconds[i][round] = seconds(matrix, alone(workers).tileSize(sizes[i]));
      }
    }
    return new TileSizeTrials(
        matrix.size(),
        IntStream.range(0, sizes.length)
            .mapToObj(i -> new SizeTimes(SCALES.get(i), sizes[i], new RoundTimes(seconds[i])))
            .toList());
  }

  /** The fastest trial if it is shown to beat the default size, and else that one. */
  public SizeTimes chosen() {
    SizeTimes usual = trials.get(SCALES.indexOf(1.0));
    SizeTimes best = Collections.min(trials, Comparator.comparingDouble(t -> t.times().median()));
    return best.tileSize() != usual.tileSize() && usual.times().slowerThan(best.times())
        ? best
        : usual;
  }

  private static double seconds(SymmetricMatrix matrix, SolverBuilder builder) {
    try (Solver solver = builder.build()) {
      Engine engine = Engine.of(solver);
      long start = System.nanoTime();
      engine.trialInKdOrder(matrix, engine.startingTolerance(matrix)).close();
      return (double) (System.nanoTime() - start) / 1e9;
    }
  }

  /** Under a launcher the solver would warn that it works alone, which is meant here. */
  private static SolverBuilder alone(int workers) {
    return Solver.builder().transport(Transport.LOOPBACK).threads(workers).onWarning(_ -> {});
  }
}
