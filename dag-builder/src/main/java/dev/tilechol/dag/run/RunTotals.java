package dev.tilechol.dag.run;

import dev.tilechol.instrumentation.recording.Recording;

/**
 * What one rank did in one run.
 *
 * @param bytesSent the bytes of all its ACTIVATE, GET and PUT messages
 * @param peakReceivedBytes the most that it held at once of other ranks' values
 */
public record RunTotals(long tasks, long bytesSent, long peakReceivedBytes, Recording recording) {
  public long flops() {
    return recording.flops();
  }
}
