package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.compress.BlockSource;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Predicts a factorization. Its size comes from a sample of tiles. Its time comes from factoring
 * the first tile rows for real, scaled up by a count of operations.
 */
final class DryRun {
  private static final int PILOT_TILES = 4;
  private static final int PILOT_ROWS = 4096;
  private static final int MOST_PILOT_TILES = 32;

  /** A shorter pilot runs mostly on code that the compiler has yet to finish. */
  private static final double LONG_PILOT_SECONDS = 1;

  private static final double LONG_COLD_SECONDS = 5;

  /** A pilot of this share of the work ends the growth, or a dry run could outlast the real one. */
  private static final double ENOUGH_SHARE = 0.125;

  private static final int COSTED_TILES = 400;
  private static final int COSTED_TERMS = 200;

  /** The columns that sampling takes beyond a tile's rank. */
  private static final int OVERSAMPLING = 8;

  private final SolverContext context;
  private final TiledMatrix matrix;
  private final double tolerance;
  private final int pilotTiles;
  private final Optional<Analysis> cold;
  private final RankSample sample;

  private DryRun(SolverContext context, TiledMatrix matrix, double tolerance) {
    this.context = context;
    this.matrix = matrix;
    this.tolerance = tolerance;
    this.pilotTiles = pilotTiles();
    // Before the sample, which would spare this run the compiling that a real one pays for.
    this.cold = pilotTiles == 0 ? Optional.empty() : pilot(pilotTiles);
    this.sample = new RankSample(context.ranks(), matrix, tolerance);
  }

  static Estimate of(SolverContext context, TiledMatrix matrix, double tolerance) {
    var memory = new MemoryModel(context.ranks(), matrix);
    if (!memory.canSample(tolerance)) {
      memory
          .refusal(tolerance)
          .ifPresent(
              shortage -> {
                throw shortage;
              });
    }
    var dryRun = new DryRun(context, matrix, tolerance);
    double width = dryRun.sample.width();
    return new Estimate(
        FactorizationKind.FLAT,
        tolerance,
        matrix.tiling().tileSize(),
        memory.factorBytes(width),
        memory.needed(width, tolerance),
        memory.available(),
        dryRun.seconds());
  }

  /** How many tile rows to factor; 0 if not even one fits. */
  private int pilotTiles() {
    Tiling tiling = matrix.tiling();
    int wanted = Math.clamp(PILOT_ROWS / tiling.tileSize(), PILOT_TILES, MOST_PILOT_TILES);
    int tiles = Math.min(tiling.count(), wanted);
    while (tiles > 0 && !fits(tiles)) {
      tiles /= 2;
    }
    return tiles;
  }

  private boolean fits(int tiles) {
    return new MemoryModel(context.ranks(), leading(tiles)).fits(tolerance);
  }

  private double seconds() {
    int count = matrix.tiling().count();
    if (pilotTiles == count || cold.isEmpty()) {
      return cold.map(Analysis::seconds).orElse(Double.NaN);
    }
    int tiles = pilotTiles;
    Analysis warm = cold.get();
    while (tiles < count && isTooShort(warm, tiles)) {
      int more = Math.min(count, tiles + Math.ceilDiv(tiles, 2));
      Optional<Analysis> longer = fits(more) ? pilot(more) : Optional.empty();
      if (longer.isEmpty()) {
        break;
      }
      tiles = more;
      warm = longer.get();
    }
    double perFlop = warm.seconds() * warm.utilization() / flops(tiles);
    double path = warm.criticalPathSeconds() * count / tiles;
    double compiling = Math.max(0, cold.get().seconds() - perFlop * flops(pilotTiles));
    return compiling + Math.max(perFlop * flops(count), path);
  }

  /** The first pilot also pays for most of the compiling. */
  private boolean isTooShort(Analysis pilot, int tiles) {
    return tiles == pilotTiles
        ? pilot.seconds() < LONG_COLD_SECONDS
        : pilot.seconds() < LONG_PILOT_SECONDS
            && flops(tiles) < ENOUGH_SHARE * flops(matrix.tiling().count());
  }

  /** Empty if the leading rows break down. */
  private Optional<Analysis> pilot(int tiles) {
    Ranks ranks = context.ranks();
    TiledMatrix part = leading(tiles);
    var factor = DistributedTiles.empty(ranks, LayoutChoice.of(context, part));
    var recording = new RecorderOptions(false, ranks.coresPerRank(), JvmMeter.NONE, null);
    var compression = new Compression(tolerance, context.settings().seed());
    var run = new CholeskyRun(part, compression, factor, _ -> recording, null, _ -> {});
    return run.run() instanceof CholeskyRun.Finished finished
        ? Optional.of(run.report(context, finished.totals()).analysis())
        : Optional.empty();
  }

  /** A model of the operations for the leading tile rows, of which only ratios are used. */
  private double flops(int tiles) {
    double b = matrix.tiling().tileSize();
    var random = new SplittableRandom(0);
    double sum = 0;
    for (int s = 0; s < COSTED_TILES && tiles > 1; s++) {
      int i = random.nextInt(tiles);
      int j = (i + 1 + random.nextInt(tiles - 1)) % tiles;
      sum += tileFlops(Math.max(i, j), Math.min(i, j));
    }
    double width = sample.diagonalWidth();
    return tiles * b * width * width * 4 / 3 + sum / COSTED_TILES * tiles * (tiles - 1) / 2;
  }

  private double tileFlops(int m, int k) {
    double b = matrix.tiling().tileSize();
    double rank = sample.tileRank(m, k);
    double terms = 0;
    int step = Math.ceilDiv(Math.max(1, k), COSTED_TERMS);
    for (int j = 0; j < k; j += step) {
      double left = sample.tileRank(m, j);
      double right = sample.tileRank(k, j);
      terms += step * b * (4 * left * right + 8 * Math.min(left, right) * (rank + OVERSAMPLING));
    }
    return terms + 4 * b * sample.diagonalWidth() * rank + 20 * b * rank * (rank + OVERSAMPLING);
  }

  private TiledMatrix leading(int tiles) {
    Tiling whole = matrix.tiling();
    int n = (int) Math.min(whole.n(), (long) tiles * whole.tileSize());
    return new Leading(matrix, new Tiling(n, whole.tileSize()));
  }

  private record Leading(TiledMatrix whole, Tiling tiling) implements TiledMatrix {
    @Override
    public int inputRow(int position) {
      return whole.inputRow(position);
    }

    @Override
    public double scale(int position) {
      return whole.scale(position);
    }

    @Override
    public BlockSource block(int m, int k) {
      return whole.block(m, k);
    }

    @Override
    public boolean isCoarseFirst() {
      return whole.isCoarseFirst();
    }
  }
}
