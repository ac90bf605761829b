package dev.tilechol.dag.run;

import dev.tilechol.dag.schedule.Scheduler;
import dev.tilechol.instrumentation.recording.Recording;

/**
 * What one rank did in one run.
 *
 * @param bytesSent the bytes of all its ACTIVATE, GET and PUT messages
 * @param peakReceivedBytes the most that it held at once of other ranks' values
 */
public record RunTotals(long tasks, long bytesSent, long peakReceivedBytes, Recording recording) {
  /** Ends the recording of a run that is over. */
  public static RunTotals of(Scheduler<?> scheduler, long bytesSent) {
    return new RunTotals(
        scheduler.tasks(), bytesSent, scheduler.peakReceivedBytes(), scheduler.recorder().finish());
  }

  RunTotals withClockError(long nanos) {
    return new RunTotals(tasks, bytesSent, peakReceivedBytes, recording.withClockError(nanos));
  }

  public long flops() {
    return recording.flops();
  }
}
