package dev.tilechol.solver.engine;

import dev.tilechol.instrumentation.recording.Host;
import dev.tilechol.instrumentation.stages.StageKind;
import dev.tilechol.instrumentation.stages.StageTimer;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.Heap;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.report.Headroom;
import dev.tilechol.solver.report.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks at the hosts, and makes dry runs, for the advice on a factor that has just been made. */
final class SolverHeadroom implements Headroom {
  /** Dry runs take a second or two, so they wait for this much factoring. */
  private static final double LEAST_FACTORING_SECONDS = 4;

  /** From then on, they get at most about a tenth of the time. */
  private static final double FACTORING_PER_ADVISING = 10;

  /** More than a dry run takes for its rows, and for each worker's scratch space. */
  private static final long PILOT_BYTES = 1L << 30;

  private static final long SCRATCH_BYTES = 200L << 20;

  /** A heap of this many times the tiles is seldom collected. */
  private static final int AMPLE = 3;

  private final Settings settings;
  private final Ranks ranks;
  private final StageTimer timer;
  private final InputMatrix input;
  private final double tolerance;
  private final long liveBytes;
  private final SolverContext unconstrained;
  private @Nullable Boolean affordable;
  private MethodChoice.@Nullable LaidOut usual;

  SolverHeadroom(SolverContext context, StageTimer timer, InputMatrix input, Factor factor) {
    settings = context.settings();
    ranks = context.ranks();
    this.timer = timer;
    this.input = input;
    tolerance = factor.accuracy().tolerance();
    liveBytes =
        Collections.max(factor.run().orElseThrow().rankPeakTileBytes()) * ranks.localCount();
    unconstrained = new SolverContext(settings.withChoicesLeftOpen(), ranks);
  }

  @Override
  public int idleCores() {
    return (int) least(Math.round(advising(Host::freeShare) * ranks.coresPerRank()));
  }

  @Override
  public OptionalLong amplerHeap() {
    long heap = Heap.leastOf(ranks);
    long wanted = Math.max(2 * heap, AMPLE * liveBytes);
    // For all that is known here, the processes may share one host.
    long share = least(Host.memoryBytes() * ranks.localCount() / ranks.count());
    return heap < AMPLE * liveBytes && (double) wanted <= 0.8 * (double) share
        ? OptionalLong.of(wanted)
        : OptionalLong.empty();
  }

  @Override
  public List<String> flatOptions() {
    List<String> given = layoutOptions();
    if (settings.factorization() == FactorizationKind.FLAT) {
      given.add("--factorization");
    }
    return settings.tolerance().isPresent() ? List.of() : given;
  }

  private List<String> layoutOptions() {
    List<String> given = new ArrayList<>();
    settings.tileSize().ifPresent(_ -> given.add("--tile-size"));
    Optional.ofNullable(settings.grid()).ifPresent(_ -> given.add("--process-grid"));
    settings.lookahead().ifPresent(_ -> given.add("--lookahead"));
    return given;
  }

  @Override
  public Optional<Layout> usualLayout() {
    if (layoutOptions().isEmpty() || !isAffordable()) {
      return Optional.empty();
    }
    usual = advising(() -> MethodChoice.flat(unconstrained, input, tolerance));
    return Optional.of(usual.layout());
  }

  @Override
  public OptionalDouble usualSeconds() {
    return advising(() -> seconds(Objects.requireNonNull(usual).method()));
  }

  @Override
  public OptionalDouble nestedSeconds() {
    return isAffordable()
        ? advising(
            () ->
                MethodChoice.nested(unconstrained, input, FactorizationKind.AUTO)
                    .map(this::seconds)
                    .orElse(OptionalDouble.empty()))
        : OptionalDouble.empty();
  }

  private OptionalDouble seconds(FactorizationMethod method) {
    if (method.refusal(method.startingTolerance()).isPresent()) {
      return OptionalDouble.empty();
    }
    Estimate estimate = method.estimate();
    return estimate.fits() && Double.isFinite(estimate.seconds())
        ? OptionalDouble.of(estimate.seconds())
        : OptionalDouble.empty();
  }

  /**
   * Whether there is time and room for dry runs beside the finished factor, which they must never
   * put at risk. A checkpoint ties the next run to this one's layout.
   */
  private boolean isAffordable() {
    if (affordable == null) {
      Runtime jvm = Runtime.getRuntime();
      double free =
          Heap.USABLE_SHARE * (double) jvm.maxMemory()
              - (double) (jvm.totalMemory() - jvm.freeMemory());
      long workers = (long) ranks.localCount() * ranks.options().workers();
      boolean room =
          free >= (double) Math.min(2 * liveBytes, PILOT_BYTES + workers * SCRATCH_BYTES);
      boolean time =
          timer.seconds(StageKind.FACTORING)
              >= LEAST_FACTORING_SECONDS
                  + FACTORING_PER_ADVISING * timer.seconds(StageKind.ADVISING);
      affordable = settings.checkpoint() == null && least(room && time ? 1 : 0) == 1;
    }
    return affordable;
  }

  private long least(long own) {
    return Arrays.stream(ranks.exchange(own)).min().orElseThrow();
  }

  private <R> R advising(Supplier<R> work) {
    return timer.during(StageKind.ADVISING, work);
  }
}
