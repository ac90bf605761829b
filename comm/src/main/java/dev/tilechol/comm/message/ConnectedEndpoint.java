package dev.tilechol.comm.message;

import dev.tilechol.comm.collective.MessageCollectives;
import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.endpoint.Traffic;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.instrumentation.time.Clock;
import java.util.List;

/** A rank that has peers: a message layer, and the progress thread that drives it. */
public final class ConnectedEndpoint implements Endpoint {
  private final PacketTransport transport;
  private final Thread thread;
  private final MessageLayer layer;
  private final Collectives collectives;

  /** When the progress thread last had something to do. */
  private long activeNanos;

  /** Starts the progress thread. The endpoint owns the transport from now on. */
  public ConnectedEndpoint(PacketTransport transport, FlowLimits limits, long peerTimeoutNanos) {
    this.transport = transport;
    Thread driver =
        Thread.ofPlatform()
            .daemon()
            .name("tilechol-net-" + transport.rank())
            .unstarted(this::drive);
    thread = driver;
    layer =
        new MessageLayer(
            transport,
            limits,
            peerTimeoutNanos,
            Clock.SYSTEM.nanos(),
            () -> transport.wake(driver));
    collectives = new MessageCollectives(this, layer::fail, Clock.SYSTEM);
    thread.start();
  }

  /**
   * Closes all the ranks of this process together, since each waits for the others. An interrupt
   * during the wait ends the job instead, and stays set.
   */
  public static void closeAll(List<ConnectedEndpoint> endpoints) {
    boolean interrupted = Thread.interrupted();
    endpoints.forEach(endpoint -> endpoint.layer.beginClose());
    for (ConnectedEndpoint endpoint : endpoints) {
      while (endpoint.thread.isAlive()) {
        try {
          endpoint.thread.join();
        } catch (InterruptedException _) {
          interrupted = true;
          for (ConnectedEndpoint each : endpoints) {
            each.layer.fail(JobFailure.interrupted(each.rank()));
            each.layer.hurry();
          }
        }
      }
    }
    endpoints.forEach(endpoint -> endpoint.layer.free());
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Changes how long a peer may stay silent. */
  public void setPeerTimeout(long nanos) {
    layer.setPeerTimeout(nanos);
  }

  @Override
  public int rank() {
    return transport.rank();
  }

  @Override
  public int size() {
    return transport.size();
  }

  @Override
  public Channel open(Receiver receiver) {
    return layer.open(receiver);
  }

  @Override
  public Collectives collectives() {
    return collectives;
  }

  @Override
  public void abort(int exitCode, String message) {
    layer.fail(new JobFailure(rank(), exitCode, message));
  }

  @Override
  public void emulate(Link link) {
    transport.emulate(link);
  }

  @Override
  public Traffic traffic() {
    return layer.outbox().traffic();
  }

  @Override
  public boolean sharesWindowWith(int rank) {
    return layer.outbox().sharesWindowWith(rank);
  }

  @Override
  public Tuning tuning() {
    return layer.outbox().tuning();
  }

  @Override
  public void tune(Tuning tuning) {
    layer.outbox().tune(tuning);
  }

  /** The JIT compiler is slow to take up a running loop, so this one holds next to nothing. */
  private void drive() {
    activeNanos = Clock.SYSTEM.nanos();
    boolean running = true;
    while (running) {
      running = step();
    }
  }

  private boolean step() {
    try {
      if (layer.progress(Clock.SYSTEM.nanos()) > 0) {
        activeNanos = Clock.SYSTEM.nanos();
      } else if (!layer.isFinished()) {
        rest();
      }
    } catch (RuntimeException | Error e) {
      layer.failFrom(e);
    }
    return !layer.isFinished();
  }

  @SuppressWarnings("ThreadPriorityCheck") // With more ranks than cores, a spin must give way.
  private void rest() {
    long now = Clock.SYSTEM.nanos();
    long polling = Backoff.sleepNanos(now - activeNanos, layer.isAwaited(), layer.isTransferring());
    long sleep = Math.min(transport.sleepNanos(now, polling), layer.nanosUntilTimer());
    if (sleep > 0) {
      transport.sleep(sleep);
    } else {
      Thread.yield();
    }
  }
}
