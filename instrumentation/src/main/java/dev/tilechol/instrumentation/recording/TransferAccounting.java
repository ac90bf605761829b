package dev.tilechol.instrumentation.recording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sums up the transfers that reach one rank, and tells their latency from their size. */
final class TransferAccounting {
  private static final int REMEMBERED = 16;

  /** A large message goes by rendezvous, which crosses the link so many times. */
  private static final int PUT_CROSSINGS = 3;

  private final TimeSeries series;
  private final long[] bytesFrom;

  // A message may queue behind large ones, so the link's latency is the least of the recent times.
  private final long[] recentNanos = new long[REMEMBERED];
  private int next;

  TransferAccounting(TimeSeries series, int ranks) {
    this.series = series;
    bytesFrom = new long[ranks];
    Arrays.fill(recentNanos, Long.MAX_VALUE);
  }

  void add(Transfer transfer, long now) {
    bytesFrom[transfer.fromRank()] += transfer.bytes();
    series.add(Counter.TRANSFERS.index(), now, 1);
    series.spread(Counter.BYTES.index(), transfer.putSent(), now, (double) transfer.bytes());
    if (transfer.isInline()) {
      message(Counter.ACTIVATE, now - transfer.activateSent(), now);
      return;
    }
    message(Counter.ACTIVATE, transfer.activateArrived() - transfer.activateSent(), now);
    if (transfer.wasAskedEarly()) {
      // Nobody waited for what happened before the value was finished.
      count(Counter.PUT, now - transfer.activateArrived(), now);
      return;
    }
    message(Counter.GET, transfer.getArrived() - transfer.getSent(), now);
    message(Counter.PUT, now - transfer.putSent(), now);
    long queuedForGet = transfer.getSent() - transfer.activateArrived();
    long queuedForPut = transfer.putSent() - transfer.getArrived();
    series.add(Counter.TRANSFER_QUEUE.index(), now, (double) (queuedForGet + queuedForPut));
  }

  private void message(Counter kind, long measuredNanos, long now) {
    // What is left of the clocks' error can make a fast message seem to take less than no time.
    long nanos = Math.max(0, measuredNanos);
    recentNanos[next] = nanos;
    next = (next + 1) % REMEMBERED;
    count(kind, nanos, now);
  }

  private void count(Counter kind, long nanos, long now) {
    long crossing = nanos;
    for (long recent : recentNanos) {
      crossing = Math.min(crossing, recent);
    }
    long latency = kind == Counter.PUT ? Math.min(nanos, PUT_CROSSINGS * crossing) : crossing;
    series.add(kind.index(), now, (double) nanos);
    series.add(Counter.LATENCY.index(), now, (double) latency);
  }

  List<Long> bytesFrom() {
    List<Long> list = new ArrayList<>();
    for (long bytes : bytesFrom) {
      list.add(bytes);
    }
    return list;
  }
}
