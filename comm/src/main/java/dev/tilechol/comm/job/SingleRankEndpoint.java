package dev.tilechol.comm.job;

import dev.tilechol.comm.collective.MessageCollectives;
import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.endpoint.Traffic;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.instrumentation.time.Clock;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The only rank of a job. With nobody to talk to, it needs no thread and no native memory. */
final class SingleRankEndpoint implements Endpoint {
  private final List<Receiver> receivers = new ArrayList<>();
  private volatile @Nullable JobFailure failure;
  private volatile Tuning tuning = Tuning.DEFAULT;
  private @Nullable Collectives collectives;

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public synchronized Channel open(Receiver receiver) {
    requireAlive();
    receivers.add(receiver);
    return new Channel() {
      @Override
      public boolean tryPost(int destination, int length, Consumer<ByteBuffer> writer) {
        throw noPeer(destination);
      }

      @Override
      public void post(int destination, int length, Consumer<ByteBuffer> writer) {
        throw noPeer(destination);
      }

      @Override
      public MulticastBody multicastBody(int length, Consumer<ByteBuffer> writer) {
        throw new IllegalStateException("a job's only rank has nobody to send a multicast body to");
      }

      @Override
      public MulticastBody relay(ByteBuffer body) {
        throw new IllegalStateException("a job's only rank receives nothing");
      }

      @Override
      public long bytesInFlight() {
        return 0;
      }

      @Override
      public void wake() {}

      @Override
      public void allowDelay(boolean allowed) {}

      @Override
      public void close() {
        synchronized (SingleRankEndpoint.this) {
          receivers.remove(receiver);
        }
      }
    };
  }

  @Override
  public synchronized Collectives collectives() {
    requireAlive();
    if (collectives == null) {
      collectives = new MessageCollectives(this, UnaryOperator.identity(), Clock.SYSTEM);
    }
    return collectives;
  }

  @Override
  public void abort(int exitCode, String message) {
    var first = new JobFailure(0, exitCode, message);
    List<Receiver> open;
    synchronized (this) {
      if (failure != null) {
        return;
      }
      failure = first;
      open = List.copyOf(receivers);
    }
    open.forEach(receiver -> receiver.failed(first));
  }

  @Override
  public void emulate(Link link) {}

  @Override
  public Traffic traffic() {
    return Traffic.NONE;
  }

  @Override
  public boolean sharesWindowWith(int rank) {
    return false;
  }

  @Override
  public Tuning tuning() {
    return tuning;
  }

  @Override
  public void tune(Tuning tuning) {
    this.tuning = tuning;
  }

  private void requireAlive() {
    JobFailure known = failure;
    if (known != null) {
      throw known;
    }
  }

  private static IllegalArgumentException noPeer(int rank) {
    return new IllegalArgumentException("rank " + rank + " is no peer of a job's only rank");
  }
}
