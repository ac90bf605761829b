package dev.tilechol.dag.run;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Parcel;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.MessageCodec;
import dev.tilechol.dag.remote.Termination;
import dev.tilechol.dag.remote.ValueSender;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries one run's messages between the scheduler and the rank's channel. Values are encoded and
 * decoded on the progress thread, or by {@link Copiers}, outside the scheduler's lock.
 */
final class Courier<T> implements Receiver {
  private static final int COORDINATOR = 0;

  private final TaskGraph<T> graph;
  private final Endpoint endpoint;
  private final RuntimeOptions options;
  private final SchedulerMonitor<T> floor;
  private final MessageCodec<T> wire;
  private final Termination<T> termination;
  private final Sender<T> control;
  private final Sender<T> data;
  private final Copiers copiers = new Copiers(this::copyOut);
  private final int copierCount;
  private volatile @Nullable Channel channel;
  private volatile Message.@Nullable End<T> end;

  /** Whether the failure came from a rank that has told all, or from the job itself. */
  private volatile boolean othersKnow;

  Courier(
      TaskGraph<T> graph, Endpoint endpoint, RuntimeOptions options, SchedulerMonitor<T> floor) {
    this.graph = graph;
    this.endpoint = endpoint;
    this.options = options;
    this.floor = floor;
    wire = new MessageCodec<>(graph);
    termination = new Termination<>(endpoint.size());
    control = new Sender<>(ValueSender.Lane.CONTROL, floor, wire, this::plantLink);
    data = new Sender<>(ValueSender.Lane.DATA, floor, wire, this::plantLink);
    copierCount = endpoint.size() > 1 ? options.copiers() : 0;
  }

  void open() {
    channel = endpoint.open(this);
    try {
      copiers.start(copierCount);
    } catch (RuntimeException | Error failure) {
      floor.stop(failure);
    }
    wake();
  }

  void wake() {
    Channel open = channel;
    if (open != null) {
      open.wake();
    }
  }

  void allowDelay(boolean allowed) {
    Channel open = channel;
    if (open != null) {
      open.allowDelay(allowed);
    }
  }

  @Override
  public void receive(int source, ByteBuffer bytes) {
    receive(source, bytes, bytes);
  }

  @Override
  public void receive(int source, ByteBuffer head, ByteBuffer body) {
    if (floor.isStopped()) {
      return;
    }
    try {
      Message<T> message = wire.read(head, body);
      switch (message) {
        case Message.Activate<T> _, Message.Get<T> _ ->
            floor.step(run -> run.receive(source, message));
        case Message.Put<T> put -> receive(source, put, body);
        case Message.Idle<T> idle -> judge(source, idle);
        case Message.End<T> verdict -> conclude(verdict);
        case Message.Cancel<T>(String reason) -> stopFor(new RunCancelledException(source, reason));
      }
    } catch (RuntimeException | Error failure) {
      floor.stop(failure);
    }
  }

  private void receive(int source, Message.Put<T> put, ByteBuffer body) {
    Parcel relayed = relay(source, put, body);
    floor.step(
        run -> {
          if (relayed != null) {
            data.adopt(put.segment(), relayed);
          }
          run.receive(source, put);
        });
  }

  /**
   * A segment for other ranks goes on from the buffer that it came in, if it fills that. The
   * buffer's pool may be growing, which the scheduler's lock must not wait for.
   */
  private @Nullable Parcel relay(int source, Message.Put<T> put, ByteBuffer body) {
    Channel open = channel;
    boolean relays =
        body.limit() == wire.bodyLength(put)
            && Boolean.TRUE.equals(floor.read(run -> run.passesOn(source, put)));
    return open != null && relays ? open.relay(body) : null;
  }

  @Override
  public boolean borrow(int source, ByteBuffer head, ByteBuffer body, Runnable giveBack) {
    return options.decodesApart(body.remaining())
        && copiers.offer(() -> copyIn(source, head, body, giveBack));
  }

  private void copyIn(int source, ByteBuffer head, ByteBuffer body, Runnable giveBack) {
    receive(source, head, body);
    try {
      giveBack.run();
      // The value may have left letters for the progress thread.
      wake();
    } catch (RuntimeException | Error failure) {
      floor.stop(failure);
    }
  }

  @Override
  public void progress() {
    Channel open = channel;
    try {
      boolean sent = true;
      while (open != null && sent) {
        sent =
            control.sendOne(open, () -> {}) || (copierCount == 0 && data.sendOne(open, () -> {}));
      }
    } catch (RuntimeException | Error failure) {
      floor.stop(failure);
    }
    if (copierCount > 0) {
      copiers.wake();
    }
  }

  /** A copier's turn at sending. Another may find a letter while it encodes. */
  private boolean copyOut() {
    Channel open = channel;
    try {
      if (open != null && data.sendOne(open, copiers::wake)) {
        // That may have queued requests, which are the progress thread's to send.
        open.wake();
        return true;
      }
    } catch (RuntimeException | Error failure) {
      floor.stop(failure);
    }
    return false;
  }

  private void plantLink(T producer) {
    if (options.perturbation().changesLinks()) {
      endpoint.emulate(options.perturbation().link(Link.IDEAL, graph.stage(producer)));
    }
  }

  @Override
  public void failed(JobFailure failure) {
    stopFor(failure);
  }

  private void stopFor(RuntimeException commonKnowledge) {
    othersKnow = true;
    floor.stop(commonKnowledge);
  }

  @Override
  public boolean waiting() {
    return floor.isStarved();
  }

  /** Tells the coordinator that this rank has nothing to do. */
  void report(Message.Idle<T> idle) {
    if (endpoint.rank() == COORDINATOR) {
      judge(COORDINATOR, idle);
    } else {
      post(COORDINATOR, idle);
    }
  }

  private synchronized void judge(int rank, Message.Idle<T> idle) {
    Message.End<T> verdict = termination.report(rank, idle);
    if (verdict != null) {
      conclude(verdict);
    }
  }

  private void conclude(Message.End<T> verdict) {
    end = verdict;
    floor.stop(
        verdict.unfinished().isEmpty()
            ? null
            : new IllegalStateException("the graph can never finish: " + verdict.unfinished()));
  }

  /** Tells the other ranks what they must know of the way that the run stopped here. */
  void close(@Nullable Throwable failure) {
    copiers.close();
    Message.End<T> verdict = end;
    try (Channel _ = channel) {
      if (verdict != null && endpoint.rank() == COORDINATOR) {
        postToOthers(verdict);
      } else if (verdict == null && failure != null && !othersKnow) {
        postToOthers(new Message.Cancel<>(failure.toString()));
      }
    }
    if (options.perturbation().changesLinks()) {
      endpoint.emulate(Link.IDEAL);
    }
  }

  private void postToOthers(Message<T> message) {
    for (int rank = 0; rank < endpoint.size(); rank++) {
      if (rank != endpoint.rank()) {
        post(rank, message);
      }
    }
  }

  private void post(int destination, Message<T> message) {
    Channel open = channel;
    if (open != null) {
      open.post(destination, wire.length(message), out -> wire.write(message, out));
    }
  }

  long bytesSent() {
    return control.bytesSent() + data.bytesSent();
  }
}
