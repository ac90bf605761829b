package dev.tilechol.solver.engine;

import dev.tilechol.comm.job.Job;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.solve.DistributedTiles;
import dev.tilechol.solver.storage.SavedFactor;
import dev.tilechol.tlr.simd.Simd;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.ejml.data.DMatrix;
import org.jspecify.annotations.Nullable;

/** The solver, with the operations that only this module's statistics and commands may use. */
public final class Engine implements Solver {
  private static final AtomicBoolean TOLD_OF_FALLBACK = new AtomicBoolean();

  private final Settings settings;
  private final Ranks ranks;
  private final Resumption resumption;
  private final ReentrantLock turn = new ReentrantLock(true);

  /** Weak, so that a factor which its user drops without closing is still collected. */
  private final Set<Factor> factors =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private volatile boolean closed;

  private Engine(Settings settings, Ranks ranks) {
    this.settings = settings;
    this.ranks = ranks;
    this.resumption = new Resumption(this, settings);
  }

  /** Starts a solver on a job, which it asks for again if a failure in this process ends one. */
  public static Engine open(Supplier<Job> connect, Settings settings) {
    var engine = new Engine(settings, new Ranks(connect, settings::runtimeOptions));
    try {
      engine.ranks.requireSame("options", settings::fingerprint);
      engine.ranks.warnings().forEach(engine::warn);
      settings
          .profile()
          .warnings(engine.ranks.transport(), engine.ranks.count())
          .forEach(engine::warn);
      if (Simd.fallbackReason().isPresent() && !TOLD_OF_FALLBACK.getAndSet(true)) {
        engine.warn("using the slow scalar kernels: " + Simd.fallbackReason().get());
      }
      return engine;
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  public static Engine of(Solver solver) {
    return (Engine) solver;
  }

  public Settings settings() {
    return settings;
  }

  /** Tells the warning listener, on process 0. */
  public void warn(String text) {
    if (processRank() == 0) {
      settings.warnings().accept(text);
    }
  }

  /** Returns process 0's bytes on every process. */
  public byte[] broadcast(byte[] bytes) {
    return ranks.spansProcesses()
        ? exclusively(() -> ranks.each(rank -> rank.peers().broadcast(0, bytes)).getFirst())
        : bytes;
  }

  /** Ends every process with a failure that this one met outside the solver's calls. */
  public void abort(int exitCode, String message) {
    ranks.abort(exitCode, message);
  }

  /** The tolerance that {@link #factor(SymmetricMatrix)} would start with. */
  public double startingTolerance(SymmetricMatrix matrix) {
    return settings.tolerance().orElseGet(() -> Problem.startingTolerance(matrix));
  }

  /** Factors once, with no retry, accuracy, analysis, progress or checkpoint. */
  public Factor trial(SymmetricMatrix matrix, double tolerance) {
    return exclusively(() -> adopt(afresh(matrix, tolerance).trial()));
  }

  /** As {@link #trial}, and in k-d order, so that trials differ in their given tile size alone. */
  public Factor trialInKdOrder(SymmetricMatrix matrix, double tolerance) {
    return exclusively(
        () -> {
          // What is to stay dense never gets a coarse tile.
          Problem problem = prepare(matrix, 0);
          return adopt(
              new Factoring(this, problem, layout(problem.tiled()), tolerance, null).trial());
        });
  }

  @Override
  public Factor factor(SymmetricMatrix matrix) {
    return exclusively(
        () -> {
          double tolerance = startingTolerance(matrix);
          Path folder = settings.checkpoint();
          Factoring factoring =
              folder == null
                  ? afresh(matrix, tolerance)
                  : resumption.next(folder, matrix, tolerance);
          return adopt(factoring.run());
        });
  }

  @Override
  public Factor factor(DMatrix matrix) {
    return exclusively(() -> factor(Ejml.symmetric(matrix)));
  }

  @Override
  public Estimate estimate(SymmetricMatrix matrix) {
    return exclusively(
        () -> {
          double tolerance = startingTolerance(matrix);
          return DryRun.of(this, prepare(matrix, tolerance).tiled(), tolerance);
        });
  }

  private Factoring afresh(SymmetricMatrix matrix, double tolerance) {
    Problem problem = prepare(matrix, tolerance);
    return new Factoring(this, problem, layout(problem.tiled()), tolerance, null);
  }

  private Problem prepare(SymmetricMatrix matrix, double tolerance) {
    return prepare(matrix, settings.tileSize(), tolerance);
  }

  Problem prepare(SymmetricMatrix matrix, OptionalInt tileSize, double tolerance) {
    Problem own =
        arrange(
            matrix,
            () -> new Problem(matrix, tileSize, tolerance, ranks.count(), settings.profile()));
    ranks.requireSame("data or parameters", () -> ranks.alone(own::quickFingerprint));
    // Both choices rest on measured ranks, and unlike processors may measure a column more or less.
    int size = (int) ranks.exchange(own.tiled().tiling().tileSize())[0];
    boolean coarseFirst = ranks.exchange(own.tiled().isCoarseFirst() ? 1 : 0)[0] == 1;
    Problem problem = arrange(matrix, () -> own.arranged(size, coarseFirst));
    new Definiteness(problem, tolerance).checkBeforeWork();
    return problem;
  }

  private Problem arrange(SymmetricMatrix matrix, Supplier<Problem> step) {
    try {
      return ranks.alone(step);
    } catch (OutOfMemoryError e) {
      throw ranks.endOthers(Memory.exhaustedBy(matrix.size(), ranks));
    }
  }

  /** Says that a fit has run, so that a checkpoint of other estimates is passed over. */
  public void followFit() {
    resumption.followFit();
  }

  @Override
  public Factor load(Path file) {
    return exclusively(() -> adopt(read(file), null));
  }

  @Override
  public Factor load(Path file, SymmetricMatrix matrix) {
    return exclusively(
        () -> {
          SavedFactor saved = read(file);
          var tileSize = OptionalInt.of(saved.tiles().tiling().tileSize());
          Problem problem = prepare(matrix, tileSize, saved.accuracy().tolerance());
          if (problem.fingerprint() != saved.fingerprint()) {
            throw BadInputException.inFile(file.toString(), "this is the factor of another matrix");
          }
          return adopt(saved, problem);
        });
  }

  private SavedFactor read(Path file) {
    Memory.requireRoomFor(file, ranks);
    SavedFactor saved =
        ranks.alone(() -> SavedFactor.load(file, ranks, tiling -> layout(tiling, false)));
    ranks.requireSame("factors", saved::fingerprint);
    return saved;
  }

  private Factor adopt(SavedFactor saved, @Nullable Problem problem) {
    DistributedTiles tiles = saved.tiles();
    var origin = new Origin.Loaded(problem, saved.accuracy(), saved.fingerprint());
    return adopt(new Factor(this, tiles, saved.order(), TileTotals.of(tiles), origin));
  }

  @Override
  public int processCount() {
    return ranks.count() / ranks.localCount();
  }

  @Override
  public int processRank() {
    return ranks.firstIndex();
  }

  @Override
  public void close() {
    closed = true;
    ranks.cancel();
    // A listener that closes the solver would otherwise wait for the call that is waiting for it.
    if (turn.tryLock()) {
      release();
    }
  }

  /** Runs one of the user's calls, when no other is running. */
  <R> R exclusively(Supplier<R> call) {
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ranks.endOthers(new CancellationException("interrupted"));
    }
    try {
      if (closed) {
        throw new IllegalStateException("the solver is closed");
      }
      return call.get();
    } catch (OutOfMemoryError e) {
      throw ranks.endOthers(Memory.exhausted());
    } finally {
      turn.unlock();
      // close() sets the flag and then tries the lock, so either it or this releases the ranks.
      if (closed && turn.tryLock()) {
        release();
      }
    }
  }

  private void release() {
    try {
      List.copyOf(factors).forEach(Factor::close);
      ranks.close();
    } finally {
      turn.unlock();
    }
  }

  Ranks ranks() {
    return ranks;
  }

  TileLayout layout(TiledMatrix matrix) {
    return layout(matrix.tiling(), matrix.isCoarseFirst());
  }

  private TileLayout layout(Tiling tiling, boolean coarseFirst) {
    return settings.layout(tiling, TileLayout.of(tiling, ranks.count(), coarseFirst));
  }

  Factor adopt(Factor factor) {
    factors.add(factor);
    return factor;
  }

  void forget(Factor factor) {
    factors.remove(factor);
  }
}
