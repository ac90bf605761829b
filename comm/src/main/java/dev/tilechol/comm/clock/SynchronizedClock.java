package dev.tilechol.comm.clock;

import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.instrumentation.time.Clock;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Measures one rank's clock against rank 0's. Ranks are measured down a binomial tree, in log p
 * rounds, each by a parent that answers with its own corrected time.
 */
public final class SynchronizedClock {
  private static final int MIN_PROBES = 3;
  private static final int MAX_PROBES = 24;
  private static final long PROBING_NANOS = 4_000_000;
  private static final byte[] PROBE = {1};
  private static final byte[] ENOUGH = {};

  private final Endpoint endpoint;
  private final Clock local;
  private @Nullable ClockFit first;

  public SynchronizedClock(Endpoint endpoint, Clock local) {
    this.endpoint = endpoint;
    this.local = local;
  }

  /**
   * Measures the offset now; collective. From the second call on, the fit has the drift since the
   * first, so a call before a run and one after it give the fit for all the times in between.
   */
  public ClockFit synchronize() throws InterruptedException {
    int rank = endpoint.rank();
    int span = Integer.highestOneBit(rank);
    ClockFit now = rank == 0 ? ClockFit.IDENTITY : measureAgainst(rank - span);
    for (int step = Math.max(1, 2 * span); rank + step < endpoint.size(); step *= 2) {
      answer(rank + step, now);
    }
    if (first == null || rank == 0) {
      first = now;
      return now;
    }
    return first.through(now);
  }

  private ClockFit measureAgainst(int parent) throws InterruptedException {
    Collectives peers = endpoint.collectives();
    peers.receive(parent);
    long start = local.nanos();
    ClockFit best = probe(parent);
    for (int done = 1;
        done < MIN_PROBES || (done < MAX_PROBES && local.nanos() - start < PROBING_NANOS);
        done++) {
      ClockFit next = probe(parent);
      best = next.errorNanos() < best.errorNanos() ? next : best;
    }
    peers.send(parent, ENOUGH);
    return best;
  }

  /** The parent read its clock between our two readings, which brackets the offset. */
  private ClockFit probe(int parent) throws InterruptedException {
    long sent = local.nanos();
    endpoint.collectives().send(parent, PROBE);
    ByteBuffer answer = ByteBuffer.wrap(endpoint.collectives().receive(parent));
    long half = (local.nanos() - sent + 1) / 2;
    long parentNanos = answer.getLong();
    long parentError = answer.getLong();
    return new ClockFit(sent + half, parentNanos - (sent + half), 0, half + parentError);
  }

  private void answer(int child, ClockFit own) throws InterruptedException {
    Collectives peers = endpoint.collectives();
    peers.send(child, PROBE);
    while (peers.receive(child).length > 0) {
      long nanos = local.nanos();
      // No drift is known for this one measurement; no clock is off by more than 1 in 1,000.
      long aged = endpoint.rank() == 0 ? 0 : (nanos - own.originNanos()) / 1000;
      ByteBuffer answer = ByteBuffer.allocate(2 * Long.BYTES);
      answer.putLong(own.toGlobal(nanos)).putLong(own.errorNanos() + aged);
      peers.send(child, answer.array());
    }
  }
}
