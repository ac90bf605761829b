package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.api.Phase;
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
import java.util.List;
import java.util.Optional;

/** The analysis of a run, with the measurements behind it, which the page draws. */
public final class Diagnosis implements Analysis {
  private final RecordedRun run;
  private final TimeWindows windows;
  private final LostTime losses;
  private final List<Phase> phases;
  private final boolean tooShort;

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
  }

  private Phase phase(WindowRange span, Finding finding, Advisor advisor) {
    return new Phase(
        secondsAt(span.from()),
        secondsAt(span.to()),
        finding.kind().cause(),
        (1 - windows.utilization(span)) * windows.nanos(span) / 1e9,
        finding.evidence(),
        advisor.advise(finding));
  }

  private double secondsAt(int window) {
    return (double) run.nanos() / 1e9 * ((double) window / TimeWindows.COUNT);
  }

  /** Whether the run was over too soon to be blamed on anything. */
  public boolean isTooShort() {
    return tooShort;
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
  public Optional<ThreadArrivals> threadArrivals() {
    return ArrivalStatistics.of(run.recordings().stream().map(Recording::arrivals).toList());
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>(Oversubscription.notes(windows));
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
