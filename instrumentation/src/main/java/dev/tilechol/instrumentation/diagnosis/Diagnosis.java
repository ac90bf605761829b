package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.api.Stage;
import dev.tilechol.instrumentation.api.Suggestion;
import dev.tilechol.instrumentation.api.ThreadArrivals;
import dev.tilechol.instrumentation.arrivals.ArrivalStatistics;
import dev.tilechol.instrumentation.diagnosis.PhaseSegmentation.Segment;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.trace.TraceWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The analysis of a run, with the measurements behind it, which the page draws. */
public final class Diagnosis implements Analysis {
  private final RecordedRun run;
  private final TimeWindows windows;
  private final LostTime losses;
  private final List<Phase> phases;
  private final boolean tooShort;
  private final List<Stage> stages;

  /** A run is not blamed if its length and its work are both within the negligible time. */
  public Diagnosis(RecordedRun run, Advisor advisor, double negligibleSeconds) {
    this.run = run;
    windows = new TimeWindows(run);
    losses = new LostTime(windows);
    double workSeconds = windows.overClasses(Counter.OfClass.BUSY, WindowRange.ALL) / 1e9;
    List<Phase> found = new ArrayList<>();
    tooShort = Math.max(seconds(), workSeconds) < negligibleSeconds;
    if (tooShort) {
      found.add(
          phase(
              WindowRange.ALL,
              new PhaseEvidence(windows, losses, WindowRange.ALL).tooShort(),
              advisor));
    } else {
      for (Segment segment : PhaseSegmentation.of(windows, losses)) {
        Finding finding = new PhaseEvidence(windows, losses, segment.span()).find(segment.cause());
        found.add(phase(segment.span(), finding, advisor));
      }
    }
    phases = List.copyOf(found);
    stages = List.of();
  }

  private Diagnosis(Diagnosis same, List<Phase> phases, List<Stage> stages) {
    run = same.run;
    windows = same.windows;
    losses = same.losses;
    tooShort = same.tooShort;
    this.phases = List.copyOf(phases);
    this.stages = List.copyOf(stages);
  }

  /** This diagnosis, as part of a longer piece of work. */
  public Diagnosis within(List<Stage> wholeWork) {
    return new Diagnosis(this, phases, wholeWork);
  }

  /** This diagnosis, with other advice for the phase that lasted longest of those that suit it. */
  public Diagnosis advising(
      String advice, Optional<Suggestion> suggestion, Predicate<Phase> suits) {
    Phase chosen =
        Collections.max(
            phases,
            Comparator.<Phase, Boolean>comparing(suits::test)
                .thenComparingDouble(phase -> phase.end() - phase.start()));
    List<Phase> advised = new ArrayList<>(phases);
    advised.set(
        phases.indexOf(chosen),
        new Phase(
            chosen.start(),
            chosen.end(),
            chosen.cause(),
            chosen.secondsLost(),
            chosen.evidence(),
            advice,
            suggestion));
    return new Diagnosis(this, advised, stages);
  }

  private Phase phase(WindowRange span, Finding finding, Advisor advisor) {
    return new Phase(
        secondsAt(span.from()),
        secondsAt(span.to()),
        finding.kind().cause(),
        (1 - windows.utilization(span)) * windows.nanos(span) / 1e9,
        finding.evidence(),
        advisor.advise(finding),
        Optional.empty());
  }

  private double secondsAt(int window) {
    return (double) run.nanos() / 1e9 * ((double) window / TimeWindows.COUNT);
  }

  /** Whether the run was over too soon to be blamed on anything. */
  public boolean isTooShort() {
    return tooShort;
  }

  /** How long garbage collection stopped the rank that it stopped longest. */
  public double pauseSeconds() {
    return windows.greatest(Counter.PAUSE, WindowRange.ALL) / 1e9;
  }

  /** How long the JVM's compilers ran, beside the workers of the rank where they ran longest. */
  public double compileSeconds() {
    return windows.greatest(Counter.COMPILE, WindowRange.ALL) / 1e9;
  }

  /** The idle time that a cause explains, divided by the number of workers. */
  public double secondsLostTo(Cause cause) {
    return losses.nanos(cause, WindowRange.ALL) / 1e9 / run.workers();
  }

  public RecordedRun run() {
    return run;
  }

  public TimeWindows windows() {
    return windows;
  }

  public LostTime losses() {
    return losses;
  }

  @Override
  public double seconds() {
    return secondsAt(TimeWindows.COUNT);
  }

  @Override
  public double criticalPathSeconds() {
    return windows.greatest(Counter.PATH, WindowRange.ALL) / 1e9;
  }

  @Override
  public double lowerBoundSeconds() {
    // The busiest rank's load is never below the mean, work / workers.
    double busiest =
        windows.utilization(windows.busiestRank(WindowRange.ALL), WindowRange.ALL) * seconds();
    return Math.max(busiest, criticalPathSeconds());
  }

  @Override
  public double utilization() {
    return windows.utilization(WindowRange.ALL);
  }

  @Override
  public List<Phase> phases() {
    return phases;
  }

  @Override
  public List<Stage> stages() {
    return stages;
  }

  @Override
  public Optional<ThreadArrivals> threadArrivals() {
    return ArrivalStatistics.of(run.recordings().stream().map(Recording::arrivals).toList());
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>(Oversubscription.notes(run));
    if (!tooShort) {
      double workerSeconds = (double) run.nanos() / 1e9 * run.workers();
      threadArrivals()
          .filter(arrivals -> ArrivalStatistics.areTelling(arrivals, workerSeconds))
          .ifPresent(arrivals -> notes.add(ArrivalStatistics.sentence(arrivals)));
    }
    return List.copyOf(notes);
  }

  @Override
  public void writeTrace(OutputStream out) throws IOException {
    if (!run.isTraced()) {
      throw new IllegalStateException("this run kept no trace; ask for one before it starts");
    }
    TraceWriter.write(run, out);
  }

  @Override
  public String toString() {
    return "Analysis[seconds=" + seconds() + ", phases=" + phases + "]";
  }
}
