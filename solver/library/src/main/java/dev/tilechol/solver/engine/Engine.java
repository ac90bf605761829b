package dev.tilechol.solver.engine;

import dev.tilechol.comm.job.Job;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.instrumentation.stages.StageKind;
import dev.tilechol.instrumentation.stages.StageTimer;
import dev.tilechol.instrumentation.time.Clock;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.factorization.Heap;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.vecchia.ConditioningSets;
import dev.tilechol.solver.vecchia.Innovations;
import dev.tilechol.tlr.simd.Simd;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ejml.data.DMatrix;
import org.jspecify.annotations.Nullable;

/** The solver, with the operations that only this module's statistics and commands may use. */
public final class Engine implements Solver {
  private static final AtomicBoolean TOLD_OF_FALLBACK = new AtomicBoolean();

  private final Settings settings;
  private final Ranks ranks;
  private final StageTimer timer = new StageTimer(Clock.SYSTEM);
  private final ReentrantLock turn = new ReentrantLock(true);

  /** Weak, so that a factor which its user drops without closing is still collected. */
  private final Set<Factor> factors =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /**
   * A program that runs again factors the same matrices in the same order, so each has a number.
   */
  private int checkpoints;

  private volatile boolean followsFit;
  private volatile boolean closed;

  private Engine(Settings settings, Ranks ranks) {
    this.settings = settings;
    this.ranks = ranks;
  }

  /** Starts a solver on a job, which it asks for again if a failure in this process ends one. */
  public static Engine open(Supplier<Job> connect, Settings settings) {
    var engine =
        new Engine(
            settings,
            new Ranks(connect, job -> settings.runtimeOptions(job, MethodChoice::taskClasses)));
    try {
      engine.ranks.requireSame("options", settings::fingerprint);
      MethodChoice.asked(settings);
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

  /** Times this solver's work, and whatever its owner does between the calls. */
  public StageTimer timer() {
    return timer;
  }

  /** Tells the warning listener, on process 0. */
  public void warn(String text) {
    context().warn(text);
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

  /** The tolerance that a flat factorization of the matrix would start with. */
  public double startingTolerance(SymmetricMatrix matrix) {
    return settings
        .tolerance()
        .orElseGet(() -> MethodChoice.defaultFlatTolerance(new InputMatrix(matrix)));
  }

  /** Factors once, with no retry, accuracy, analysis, progress or checkpoint. */
  public Factor trial(SymmetricMatrix matrix, double tolerance) {
    return with(
        matrix, input -> adopt(loop(input, OptionalDouble.of(tolerance), null).once(false)));
  }

  /** What is fitted with a {@link #trial} that is about accurate enough for a likelihood. */
  public <T> T trial(SymmetricMatrix matrix, double tolerance, Function<Factor, T> fit) {
    return with(
        matrix,
        input ->
            loop(input, OptionalDouble.of(tolerance), null)
                .trial(factor -> fit.apply(adopt(factor))));
  }

  /** The neighbours of a covariance matrix's points, for {@link #innovations}. */
  public ConditioningSets conditioningSets(CovarianceMatrix matrix) {
    return exclusively(
        StageKind.ORDERING,
        () -> ranks.once(work -> new ConditioningSets(matrix.geometry(), work)));
  }

  /** Whitens columns under Vecchia's approximation, far faster than a {@link #trial} would. */
  public Optional<Innovations> innovations(
      CovarianceMatrix matrix, ConditioningSets sets, double[][] columns) {
    return exclusively(
        StageKind.APPROXIMATING,
        () -> {
          ranks.requireSame(
              "data or parameters",
              () ->
                  new Fingerprint()
                      .add(new InputMatrix(matrix).quickFingerprint())
                      .addColumns(columns)
                      .value());
          return Innovations.of(ranks, sets, matrix.geometry(), columns);
        });
  }

  /** A {@link #trial} of a principal submatrix, which is no closer to singular than the whole. */
  public Factor trialOfPart(SymmetricMatrix part, Factor whole) {
    return with(
        part,
        input -> adopt(loop(input, () -> MethodChoice.like(whole, context(), input)).once(false)));
  }

  /** As {@link #trial}, and in k-d order, so that trials differ in their given tile size alone. */
  public Factor trialInKdOrder(SymmetricMatrix matrix, double tolerance) {
    return with(
        matrix,
        input ->
            adopt(
                loop(
                        input,
                        () -> List.of(() -> MethodChoice.forTuning(context(), input, tolerance)))
                    .once(false)));
  }

  /**
   * The factor that {@link #trial} gives, with accuracy, analysis, progress and checkpoint. Draws
   * need no more than that L Lᵀ is near A, so only a breakdown fails it.
   */
  public Factor factorForDraws(SymmetricMatrix matrix, double tolerance) {
    return with(
        matrix,
        input -> advised(input, checkpointedLoop(input, OptionalDouble.of(tolerance)).once(true)));
  }

  @Override
  public Factor factor(SymmetricMatrix matrix) {
    return with(
        matrix,
        input -> advised(input, checkpointedLoop(input, settings.tolerance()).run(null).factor()));
  }

  /** A factor, what was fitted with it, and the error of that model's likelihood. */
  public record Fitted<T>(Factor factor, T model, LikelihoodError error) {}

  /**
   * Factors accurately enough for a likelihood too.
   *
   * @param fit is called with each factor that is tried
   * @param whitenedResidual gives a model's L⁻¹(z - mean)
   */
  public <T> Fitted<T> factor(
      SymmetricMatrix matrix, Function<Factor, T> fit, Function<T, double[]> whitenedResidual) {
    List<T> latest = new ArrayList<>();
    Function<Factor, double[]> residual =
        factor -> {
          latest.clear();
          latest.add(fit.apply(factor));
          return whitenedResidual.apply(latest.getFirst());
        };
    return with(
        matrix,
        input -> {
          AccuracyLoop.Accepted accepted =
              checkpointedLoop(input, settings.tolerance()).run(residual);
          return new Fitted<>(
              advised(input, accepted.factor()), latest.getFirst(), accepted.error());
        });
  }

  @Override
  public Factor factor(DMatrix matrix) {
    return exclusively(() -> factor(EjmlConversion.symmetric(matrix)));
  }

  @Override
  public Estimate estimate(SymmetricMatrix matrix) {
    return with(
        matrix,
        input ->
            StagedMethod.all(
                    timer,
                    () -> MethodChoice.candidates(context(), input, settings.tolerance(), null))
                .getFirst()
                .get()
                .estimate());
  }

  /** Says that a fit has run, so that a checkpoint of other estimates is passed over. */
  public void followFit() {
    followsFit = true;
  }

  private AccuracyLoop checkpointedLoop(InputMatrix input, OptionalDouble tolerance) {
    Path root = settings.checkpoint();
    var folder =
        root == null
            ? null
            : new CheckpointFolder(root.resolve("factor-" + (checkpoints + 1)), followsFit);
    AccuracyLoop loop = loop(input, tolerance, folder);
    checkpoints++;
    return loop;
  }

  private AccuracyLoop loop(
      InputMatrix input, OptionalDouble tolerance, @Nullable CheckpointFolder checkpoint) {
    return loop(input, () -> MethodChoice.candidates(context(), input, tolerance, checkpoint));
  }

  private AccuracyLoop loop(
      InputMatrix input, Supplier<List<Supplier<FactorizationMethod>>> candidates) {
    return new AccuracyLoop(this, input, StagedMethod.all(timer, candidates));
  }

  /** Adopts a recorded factor, once its analysis says what to try. */
  private Factor advised(InputMatrix input, Factor factor) {
    factor.advise(new SolverHeadroom(context(), timer, input, factor));
    return adopt(factor);
  }

  /** Runs a call on a matrix that all processes hold alike, and that has no plain fault. */
  private <R> R with(SymmetricMatrix matrix, Function<InputMatrix, R> call) {
    return exclusively(
        StageKind.CHECKING,
        () -> {
          try {
            InputMatrix input = ranks.alone(() -> new InputMatrix(matrix));
            ranks.requireSame("data or parameters", () -> ranks.alone(input::quickFingerprint));
            new Definiteness(input).checkBeforeWork();
            return call.apply(input);
          } catch (OutOfMemoryError e) {
            throw ranks.endOthers(Heap.exhaustedBy(matrix.size(), ranks));
          }
        });
  }

  @Override
  public Factor load(Path file) {
    return exclusively(StageKind.CHECKING, () -> read(file, null));
  }

  @Override
  public Factor load(Path file, SymmetricMatrix matrix) {
    return with(matrix, input -> read(file, input));
  }

  private Factor read(Path file, @Nullable InputMatrix input) {
    Heap.requireRoomFor(file, ranks);
    Factorization saved =
        timer.during(StageKind.READING, () -> MethodChoice.load(context(), file, input));
    return adopt(
        new Factor(this, saved, input == null ? null : new Definiteness(input)).measured(null));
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

  /** Runs one of the user's calls in its turn, and times it as a stage. */
  <R> R exclusively(StageKind stage, Supplier<R> call) {
    return exclusively(() -> timer.during(stage, call));
  }

  /** Runs one of the user's calls, when no other is running. */
  private <R> R exclusively(Supplier<R> call) {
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
      throw ranks.endOthers(Heap.exhausted());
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

  public SolverContext context() {
    return new SolverContext(settings, ranks);
  }

  private Factor adopt(Factor factor) {
    factors.add(factor);
    return factor;
  }

  void forget(Factor factor) {
    factors.remove(factor);
  }
}
