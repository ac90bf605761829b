package dev.tilechol.instrumentation.recording;

import dev.tilechol.instrumentation.arrivals.ArrivalSums;
import java.util.List;

/**
 * All that one rank measured of one run.
 *
 * @param cores the rank's share of its host's cores
 * @param clockErrorNanos how far the rank's clock had drifted ahead of rank 0's by the end
 * @param bytesFrom the bytes of the values that it received, by sender
 */
public record Recording(
    RankShape shape,
    double cores,
    long startNanos,
    long endNanos,
    long clockErrorNanos,
    TimeSeries series,
    List<Long> bytesFrom,
    ArrivalSums arrivals,
    Log log) {

  public long flops() {
    double flops = 0;
    for (int taskClass = 0; taskClass < shape.taskClasses().size(); taskClass++) {
      flops += series.total(Counter.OfClass.FLOPS.index(taskClass));
    }
    return Math.round(flops);
  }

  /** This recording, once a synchronization after the run has found its clock so far ahead. */
  public Recording withClockError(long nanos) {
    return new Recording(
        shape, cores, startNanos, endNanos, nanos, series, bytesFrom, arrivals, log);
  }

  /** A reading of this rank's clock as rank 0's would have it, given a steady drift. */
  public long corrected(long nanos) {
    double share = (double) (nanos - startNanos) / (double) Math.max(1, endNanos - startNanos);
    return nanos - Math.round(share * (double) clockErrorNanos);
  }

  public byte[] toBytes() {
    return RecordingCodec.write(this);
  }

  public static Recording fromBytes(byte[] bytes) {
    return RecordingCodec.read(bytes);
  }
}
