package dev.tilechol.dag.run;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Parcel;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.Outbox;
import dev.tilechol.dag.remote.Segment;
import dev.tilechol.dag.remote.Termination;
import dev.tilechol.dag.remote.Wire;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Carries one run's messages between the scheduler and the rank's channel. Values are encoded and
 * decoded on the progress thread, or encoded by an {@link Encoder}, outside the scheduler's lock.
 */
final class Courier<T> implements Receiver {
  private static final int COORDINATOR = 0;

  private final TaskGraph<T> graph;
  private final Endpoint endpoint;
  private final Perturbation perturbation;
  private final Floor<T> floor;
  private final Wire<T> wire;
  private final Termination<T> termination;
  private final AtomicLong bytesSent = new AtomicLong();

  /** The segments that some ranks have yet to be sent. For the thread that encodes. */
  private final IdentityHashMap<Segment, Parcel> parcels = new IdentityHashMap<>();

  private final @Nullable Encoder encoder;
  private volatile @Nullable Channel channel;
  private volatile Message.@Nullable End<T> end;

  /** Whether the failure came from a rank that has told all, or from the job itself. */
  private volatile boolean othersKnow;

  Courier(TaskGraph<T> graph, Endpoint endpoint, RuntimeOptions options, Floor<T> floor) {
    this.graph = graph;
    this.endpoint = endpoint;
    perturbation = options.perturbation();
    this.floor = floor;
    wire = new Wire<>(graph);
    termination = new Termination<>(endpoint.size());
    encoder =
        options.encodesApart() && endpoint.size() > 1
            ? new Encoder(() -> sendAll(false, true))
            : null;
  }

  void open() {
    channel = endpoint.open(this);
    if (encoder != null) {
      encoder.start();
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
        case Message.Activate<T> _, Message.Get<T> _, Message.Put<T> _ ->
            floor.step(run -> run.receive(source, message));
        case Message.Idle<T> idle -> judge(source, idle);
        case Message.End<T> verdict -> conclude(verdict);
        case Message.Cancel<T>(String reason) -> stopFor(new RunCancelledException(source, reason));
      }
    } catch (RuntimeException | Error failure) {
      floor.stop(failure);
    }
  }

  @Override
  public void progress() {
    sendAll(true, encoder == null);
    if (encoder != null) {
      encoder.wake();
    }
  }

  private void sendAll(boolean control, boolean data) {
    Channel open = channel;
    try {
      boolean sent = true;
      while (open != null && sent) {
        sent =
            (control && send(open, Outbox.Lane.CONTROL)) || (data && send(open, Outbox.Lane.DATA));
      }
    } catch (RuntimeException | Error failure) {
      floor.stop(failure);
    }
  }

  private boolean send(Channel open, Outbox.Lane lane) {
    Outbox.Letter<T> letter = floor.read(run -> run.nextLetter(lane, open.bytesInFlight()));
    if (letter == null) {
      return false;
    }
    if (perturbation.changesLinks()) {
      endpoint.emulate(perturbation.link(Link.IDEAL, graph.stage(letter.producer())));
    }
    int length = wire.length(letter.message());
    boolean posted =
        letter.message() instanceof Message.Put<T> put
            ? tryPut(open, letter, put)
            : open.tryPost(letter.destination(), length, out -> wire.write(letter.message(), out));
    if (!posted) {
      return false;
    }
    bytesSent.addAndGet(length);
    floor.step(run -> run.sent(letter));
    if (encoder != null && lane == Outbox.Lane.DATA) {
      // That step may have queued requests, which are the progress thread's to send.
      open.wake();
    }
    return true;
  }

  /** A segment is one parcel for all ranks, so that it is staged once for those of this host. */
  private boolean tryPut(Channel open, Outbox.Letter<T> letter, Message.Put<T> put) {
    Parcel parcel =
        parcels.computeIfAbsent(
            put.segment(), _ -> open.parcel(wire.bodyLength(put), out -> wire.writeBody(put, out)));
    boolean posted =
        parcel.tryPost(letter.destination(), Wire.PUT_HEAD_BYTES, out -> wire.writeHead(put, out));
    if (posted && letter.lastCopy()) {
      parcels.remove(put.segment());
      parcel.close();
    }
    return posted;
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
    if (encoder != null) {
      encoder.close();
    }
    Message.End<T> verdict = end;
    try (Channel _ = channel) {
      if (verdict != null && endpoint.rank() == COORDINATOR) {
        postToOthers(verdict);
      } else if (verdict == null && failure != null && !othersKnow) {
        postToOthers(new Message.Cancel<>(failure.toString()));
      }
    }
    if (perturbation.changesLinks()) {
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
    return bytesSent.get();
  }
}
