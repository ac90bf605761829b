package dev.tilechol.dag.run;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.MessageCodec;
import dev.tilechol.dag.remote.TerminationDetector;
import dev.tilechol.dag.remote.ValueSender;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries one run's messages between the scheduler and the rank's channel. Values are encoded and
 * decoded on the progress thread, or by {@link CodecThreads}, outside the scheduler's lock.
 */
final class ProtocolDriver<T> implements Receiver {
  private static final int COORDINATOR = 0;

  private final TaskGraph<T> graph;
  private final Endpoint endpoint;
  private final RuntimeOptions options;
  private final SchedulerMonitor<T> monitor;
  private final MessageCodec<T> codec;
  private final TerminationDetector<T> termination;
  private final MessagePoster<T> control;
  private final MessagePoster<T> data;
  private final CodecThreads codecThreads = new CodecThreads(this::encodeOne);
  private final int codecThreadCount;
  private volatile @Nullable Channel channel;
  private volatile Message.@Nullable End<T> end;

  /** Whether the failure came from a rank that has told all, or from the job itself. */
  private volatile boolean othersKnow;

  ProtocolDriver(
      TaskGraph<T> graph, Endpoint endpoint, RuntimeOptions options, SchedulerMonitor<T> monitor) {
    this.graph = graph;
    this.endpoint = endpoint;
    this.options = options;
    this.monitor = monitor;
    codec = new MessageCodec<>(graph);
    termination = new TerminationDetector<>(endpoint.size());
    control = new MessagePoster<>(ValueSender.MessageKind.CONTROL, monitor, codec, this::plantLink);
    data = new MessagePoster<>(ValueSender.MessageKind.DATA, monitor, codec, this::plantLink);
    codecThreadCount = endpoint.size() > 1 ? options.codecThreads() : 0;
  }

  void open() {
    channel = endpoint.open(this);
    try {
      codecThreads.start(codecThreadCount);
    } catch (RuntimeException | Error failure) {
      monitor.stop(failure);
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
    if (monitor.isStopped()) {
      return;
    }
    try {
      Message<T> message = codec.read(head, body);
      switch (message) {
        case Message.Activate<T> _, Message.Get<T> _ ->
            monitor.step(scheduler -> scheduler.receive(source, message));
        case Message.Put<T> put -> receive(source, put, body);
        case Message.Idle<T> idle -> judge(source, idle);
        case Message.End<T> verdict -> conclude(verdict);
        case Message.Cancel<T>(String reason) -> stopFor(new RunCancelledException(source, reason));
      }
    } catch (RuntimeException | Error failure) {
      monitor.stop(failure);
    }
  }

  private void receive(int source, Message.Put<T> put, ByteBuffer body) {
    MulticastBody relayed = relay(source, put, body);
    monitor.step(
        scheduler -> {
          if (relayed != null) {
            data.adopt(put.segment(), relayed);
          }
          scheduler.receive(source, put);
        });
  }

  /**
   * A segment for other ranks goes on from the buffer that it came in, if it fills that. The
   * buffer's pool may be growing, which the scheduler's lock must not wait for.
   */
  private @Nullable MulticastBody relay(int source, Message.Put<T> put, ByteBuffer body) {
    Channel open = channel;
    boolean relays =
        body.limit() == codec.bodyLength(put)
            && Boolean.TRUE.equals(monitor.read(scheduler -> scheduler.passesOn(source, put)));
    return open != null && relays ? open.relay(body) : null;
  }

  @Override
  public boolean borrow(int source, ByteBuffer head, ByteBuffer body, Runnable giveBack) {
    return options.decodesApart(body.remaining())
        && codecThreads.offer(() -> decode(source, head, body, giveBack));
  }

  private void decode(int source, ByteBuffer head, ByteBuffer body, Runnable giveBack) {
    receive(source, head, body);
    try {
      giveBack.run();
      // The value may have left messages for the progress thread.
      wake();
    } catch (RuntimeException | Error failure) {
      monitor.stop(failure);
    }
  }

  @Override
  public void progress() {
    Channel open = channel;
    try {
      boolean sent = true;
      while (open != null && sent) {
        sent =
            control.sendOne(open, () -> {})
                || (codecThreadCount == 0 && data.sendOne(open, () -> {}));
      }
    } catch (RuntimeException | Error failure) {
      monitor.stop(failure);
    }
    if (codecThreadCount > 0) {
      codecThreads.wake();
    }
  }

  /** A codec thread's turn at sending. Another may find a message while it encodes. */
  private boolean encodeOne() {
    Channel open = channel;
    try {
      if (open != null && data.sendOne(open, codecThreads::wake)) {
        // That may have queued requests, which are the progress thread's to send.
        open.wake();
        return true;
      }
    } catch (RuntimeException | Error failure) {
      monitor.stop(failure);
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
    monitor.stop(commonKnowledge);
  }

  @Override
  public boolean waiting() {
    return monitor.isStarved();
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
    monitor.stop(
        verdict.unfinished().isEmpty()
            ? null
            : new IllegalStateException("the graph can never finish: " + verdict.unfinished()));
  }

  /** Tells the other ranks what they must know of the way that the run stopped here. */
  void close(@Nullable Throwable failure) {
    codecThreads.close();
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
      open.post(destination, codec.length(message), out -> codec.write(message, out));
    }
  }

  long bytesSent() {
    return control.bytesSent() + data.bytesSent();
  }
}
