package dev.tilechol.instrumentation.diagnosis;

import static dev.tilechol.instrumentation.text.Figures.brief;
import static dev.tilechol.instrumentation.text.Figures.bytes;
import static dev.tilechol.instrumentation.text.Figures.nanos;
import static dev.tilechol.instrumentation.text.Figures.percent;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.diagnosis.Finding.Kind;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.Counter.OfClass;
import dev.tilechol.instrumentation.recording.RecordedRun;
import java.util.StringJoiner;

/** Looks into one phase: who is to blame, and which figures show it. */
final class PhaseEvidence {
  /** Handing out a task takes microseconds; a longer wait is for the operating system. */
  private static final double LATE_START_NANOS = 200_000;

  /** A rank whose flop rate is below the others' by this factor is slow, not just loaded. */
  private static final double SLOW_RANK_FACTOR = 1.5;

  /** Beside a critical path that fills this much of a phase, more workers would gain little. */
  private static final double TIGHT_CHAIN_SHARE = 0.75;

  private static final double LEAST_SHARE_NAMED = 0.1;

  private final TimeWindows windows;
  private final LostTime losses;
  private final WindowRange span;
  private final RecordedRun run;

  PhaseEvidence(TimeWindows windows, LostTime losses, WindowRange span) {
    this.windows = windows;
    this.losses = losses;
    this.span = span;
    run = windows.run();
  }

  Finding find(Cause cause) {
    Finding finding = explain(cause);
    return new Finding(finding.kind(), finding.culprit(), finding.evidence() + levels(cause));
  }

  /** Names the levels of the work, or in a wait those of the tasks that ran meanwhile. */
  private String levels(Cause cause) {
    if (cause == Cause.JVM) {
      return "";
    }
    boolean waits = cause != Cause.COMPUTE;
    return LevelRange.chief(windows, span, window -> waits ? lossPerWork(cause, window) : 1)
        .map(
            chief ->
                (waits ? " Meanwhile, " : " ")
                    + percent(chief.share())
                    + " of the work was on "
                    + chief.text()
                    + "; the top is "
                    + (run.levels() - 1)
                    + ".")
        .orElse("");
  }

  private double lossPerWork(Cause cause, int window) {
    WindowRange one = WindowRange.of(window);
    return losses.nanos(cause, one) / Math.max(1, windows.overClasses(OfClass.BUSY, one));
  }

  private Finding explain(Cause cause) {
    return switch (cause) {
      case COMPUTE -> compute();
      case CRITICAL_PATH -> criticalPath();
      case COMMUNICATION -> communication();
      case IMBALANCE -> imbalance();
      case PRIORITY ->
          new Finding(
              Kind.OVERTAKEN,
              "",
              idle(cause) + " waiting for tasks that had been ready while less urgent ones ran.");
      case THROTTLED ->
          new Finding(
              Kind.HELD,
              "",
              idle(cause) + " while tasks that had their data were held by the lookahead limit.");
      case OVERHEAD -> overhead();
      case JVM -> jvm();
    };
  }

  /** The finding for a run that was over too soon for any cause to matter. */
  Finding tooShort() {
    return new Finding(
        Kind.TOO_SHORT,
        "",
        "At " + nanos(windows.nanos(span)) + ", the run was too short to have a bottleneck.");
  }

  private String idle(Cause cause) {
    double idle = 1 - windows.utilization(span);
    double own = Math.min(idle, losses.nanos(cause, span) / windows.capacity(span));
    return "Workers were idle "
        + percent(idle)
        + " of the time; "
        + percent(own / idle)
        + " of that was";
  }

  private Finding compute() {
    double[] busy = new double[windows.taskClasses()];
    for (int taskClass = 0; taskClass < busy.length; taskClass++) {
      busy[taskClass] = windows.sum(OfClass.BUSY, taskClass, span);
    }
    String lead = "Workers were busy " + percent(windows.utilization(span)) + " of the time";
    var text = new StringJoiner(", ", lead + ": ", ".").setEmptyValue(lead + ".");
    String chief = run.taskClasses().get(PhaseSegmentation.indexOfGreatest(busy));
    for (int named = 0; named < Math.min(3, busy.length); named++) {
      int taskClass = PhaseSegmentation.indexOfGreatest(busy);
      double share = busy[taskClass] / windows.capacity(span);
      if (share < LEAST_SHARE_NAMED) {
        break;
      }
      double gigaflops = windows.sum(OfClass.FLOPS, taskClass, span) / busy[taskClass];
      String rate = gigaflops > 0 ? " at " + brief(gigaflops) + " Gflop/s each" : "";
      text.add(percent(share) + " in " + run.taskClasses().get(taskClass) + rate);
      busy[taskClass] = 0;
    }
    if (Oversubscription.sharesCores(run)) {
      return new Finding(Kind.BUSY_ON_SHARED_CORES, chief, text.toString());
    }
    double chainShare = windows.chainShare(span);
    return chainShare < TIGHT_CHAIN_SHARE
        ? new Finding(Kind.BUSY, chief, text.toString())
        : new Finding(
            Kind.BUSY_BESIDE_CHAIN,
            chief,
            text + " The critical path alone needed " + percent(chainShare) + " of this time.");
  }

  private Finding criticalPath() {
    double[] awaiting = new double[windows.taskClasses()];
    for (int taskClass = 0; taskClass < awaiting.length; taskClass++) {
      awaiting[taskClass] = losses.awaiting(taskClass, span);
    }
    int chief = PhaseSegmentation.indexOfGreatest(awaiting);
    String name = run.taskClasses().get(chief);
    return new Finding(
        Kind.CHAIN,
        name,
        idle(Cause.CRITICAL_PATH)
            + " waiting for tasks that must run one after another, and "
            + name
            + " made up "
            + percent(awaiting[chief] / losses.nanos(Cause.CRITICAL_PATH, span))
            + " of this wait.");
  }

  private Finding communication() {
    // A transfer is counted when it ends, which may be after the phase that waited for it.
    WindowRange counted = windows.sum(Counter.TRANSFERS, span) >= 1 ? span : WindowRange.ALL;
    double transfers = windows.sum(Counter.TRANSFERS, counted);
    double latency = windows.sum(Counter.LATENCY, counted);
    double whole =
        windows.sum(Counter.ACTIVATE, counted)
            + windows.sum(Counter.GET, counted)
            + windows.sum(Counter.PUT, counted)
            + windows.sum(Counter.TRANSFER_QUEUE, counted);
    // A queue is long because those ahead in it are slow, for whichever reason.
    double onTheWire = whole - windows.sum(Counter.TRANSFER_QUEUE, counted);
    boolean latent = latency >= onTheWire / 2;
    return new Finding(
        latent ? Kind.LATENCY : Kind.BANDWIDTH,
        "",
        idle(Cause.COMMUNICATION)
            + " waiting for data from other ranks. The limit was "
            + (latent ? "latency" : "bandwidth")
            + ": the mean transfer, of "
            + bytes(windows.sum(Counter.BYTES, counted) / transfers)
            + ", took "
            + nanos(whole / transfers)
            + ", of which "
            + nanos(latency / transfers)
            + " was latency.");
  }

  private Finding imbalance() {
    int rank = windows.busiestRank(span);
    double busy = windows.overClasses(OfClass.BUSY, rank, span);
    double othersBusy = windows.overClasses(OfClass.BUSY, span) - busy;
    double slowdown = windows.slowdown(rank, span);
    boolean slow = slowdown >= SLOW_RANK_FACTOR;
    int otherWorkers = run.workers() - run.recordings().get(rank).shape().workers();
    return new Finding(
        slow ? Kind.SLOW_RANK : Kind.UNEVEN_WORK,
        Integer.toString(rank),
        "Workers waited for rank "
            + rank
            + ", which was busy "
            + percent(windows.utilization(rank, span))
            + " of the time against "
            + percent(othersBusy / (windows.nanos(span) * otherWorkers))
            + " for the others"
            + (slow ? ", and computed " + brief(slowdown) + " times more slowly." : "."));
  }

  private Finding overhead() {
    double tasks = Math.max(1, windows.sum(Counter.TASKS_DONE, span));
    double wait = losses.nanos(Cause.OVERHEAD, span) / tasks;
    return new Finding(
        wait > LATE_START_NANOS ? Kind.LATE_WORKERS : Kind.SMALL_TASKS,
        "",
        idle(Cause.OVERHEAD)
            + " waiting to be handed work: "
            + nanos(wait)
            + " for each task, next to "
            + nanos(windows.overClasses(OfClass.BUSY, span) / tasks)
            + " of running it.");
  }

  private Finding jvm() {
    double paused = windows.greatestShare(Counter.PAUSE, span);
    if (paused * windows.capacity(span) >= losses.warmUp().lostNanos(span)) {
      return new Finding(
          Kind.PAUSES,
          "",
          "Garbage collection stopped the workers for "
              + nanos(paused * windows.nanos(span))
              + ", "
              + percent(paused)
              + " of the time.");
    }
    return new Finding(
        Kind.WARM_UP,
        "",
        "The JVM was still compiling, and tasks ran at least "
            + brief(losses.warmUp().slowdown())
            + " times more slowly than later, which cost about "
            + nanos(losses.warmUp().lostNanos(span) / run.workers())
            + ".");
  }
}
