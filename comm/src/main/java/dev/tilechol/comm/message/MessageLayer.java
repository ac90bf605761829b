package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.message.DirectReceiver.Incoming;
import dev.tilechol.comm.message.Frame.Abort;
import dev.tilechol.comm.message.Frame.ClearToSend;
import dev.tilechol.comm.message.Frame.Data;
import dev.tilechol.comm.message.Frame.Fragment;
import dev.tilechol.comm.message.Frame.Goodbye;
import dev.tilechol.comm.message.Frame.Heartbeat;
import dev.tilechol.comm.message.Frame.Last;
import dev.tilechol.comm.message.Frame.RequestToSend;
import dev.tilechol.comm.message.Frame.Shared;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.TransportListener;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One rank's messages, from post to receiver. It owns no thread: {@link #progress} drives it. */
final class MessageLayer {
  /** How long a failed rank goes on trying to tell the others. */
  static final long LINGER_NANOS = 1_000_000_000;

  private final PacketTransport transport;
  private final Runnable wakeDriver;
  private final FrameCodec codec;
  private final SendQueues sendQueues;
  private final ChannelDispatcher channels = new ChannelDispatcher();
  private final Fragmenter pieces;
  private final WindowBuffers window;
  private final MessageSender outbox;
  private final DirectReceiver inbox;
  private final PeerLiveness peers;
  private final TransportListener arrivals = new Dispatch();

  /** Made beforehand, while there is memory for it. */
  private final JobFailure outOfMemory;

  private final AtomicReference<@Nullable JobFailure> failure = new AtomicReference<>();
  private final AtomicBoolean woken = new AtomicBoolean();
  private volatile boolean closing;
  private volatile boolean hurried;

  private long nowNanos;
  private boolean othersKnowOfFailure;
  private boolean failureHandled;
  private long closedNanos;

  MessageLayer(
      PacketTransport transport,
      FlowLimits limits,
      long timeoutNanos,
      long nowNanos,
      Runnable wakeDriver) {
    this.transport = transport;
    this.wakeDriver = wakeDriver;
    codec = new FrameCodec(transport.rank(), transport.size());
    sendQueues = new SendQueues(transport, codec);
    pieces = new Fragmenter(codec);
    window = new WindowBuffers(transport.window(), codec);
    outbox = new MessageSender(transport, codec, sendQueues, window, limits);
    inbox = new DirectReceiver(transport, codec, sendQueues, limits);
    peers = new PeerLiveness(codec, sendQueues, channels, timeoutNanos, nowNanos);
    outOfMemory =
        new JobFailure(
            codec.rank(),
            JobFailure.MEMORY,
            "rank " + codec.rank() + " ran out of memory. Give it more, or use more hosts.");
    transport.onEvent(wakeDriver);
  }

  void setPeerTimeout(long nanos) {
    peers.setTimeout(nanos);
  }

  /** Any thread. */
  Channel open(Receiver receiver) {
    JobFailure known = failure.get();
    if (known != null) {
      throw known;
    }
    if (closing) {
      throw new IllegalStateException("the job is closed");
    }
    var channel = new OpenChannel(channels.open(receiver), this, codec);
    wakeDriver.run();
    return channel;
  }

  /** Any thread. Returns the failure that counts, which is the first. */
  JobFailure fail(JobFailure cause) {
    JobFailure earlier = failure.compareAndExchange(null, cause);
    wakeDriver.run();
    return earlier == null ? cause : earlier;
  }

  /** Ends the job because the progress thread met the given throwable. */
  void failFrom(Throwable thrown) {
    switch (thrown) {
      case JobFailure known -> fail(known);
      case OutOfMemoryError _ -> fail(outOfMemory);
      default -> {
        String message = "rank " + codec.rank() + " could not handle a message: " + thrown;
        var fault = new JobFailure(codec.rank(), JobFailure.INTERNAL, message);
        fault.initCause(thrown);
        fail(fault);
      }
    }
  }

  /** Any thread. From now on posts are dropped, and {@link #isFinished} will come true. */
  void beginClose() {
    closing = true;
    wakeDriver.run();
  }

  /** Any thread. Once the job has failed, closing will not wait for the other ranks. */
  void hurry() {
    hurried = true;
    wakeDriver.run();
  }

  /** Any thread. */
  MessageSender outbox() {
    return outbox;
  }

  /** Any thread. */
  DirectReceiver inbox() {
    return inbox;
  }

  /** Any thread. Runs a post unless the job is over, and returns whether it need not be retried. */
  boolean submit(BooleanSupplier post) {
    if (closing || failure.get() != null) {
      return true;
    }
    try {
      boolean posted = post.getAsBoolean();
      if (posted) {
        wakeDriver.run();
      }
      return posted;
    } catch (JobFailure refusedMemory) {
      fail(refusedMemory);
      return true;
    }
  }

  /** Any thread. Asks for a call of every receiver's progress. */
  void wakeReceivers() {
    woken.set(true);
    wakeDriver.run();
  }

  /** Any thread. */
  void allowDelay(boolean allowed) {
    transport.allowDelay(allowed);
  }

  /** Any thread. */
  void closeChannel(int number) {
    channels.close(number);
  }

  /** Advances every transfer without blocking; returns the number of events. Never throws. */
  int progress(long nowNanos) {
    this.nowNanos = nowNanos;
    try {
      JobFailure known = failure.get();
      return known == null ? advance() : windDown(known);
    } catch (RuntimeException | Error e) {
      boolean first = failure.get() == null;
      failFrom(e);
      if (!first) {
        hurried = true;
      }
      return first ? 1 : 0;
    }
  }

  /**
   * A failed rank too waits for the others to close, while the network holds: a launcher kills all
   * when one exits, and rank 0 may be too busy to report the failure at once.
   */
  boolean isFinished() {
    if (failureHandled) {
      return peers.hasSaidGoodbye()
          && (hurried || peers.areAllGone())
          && (sendQueues.isFlushed() || nowNanos - closedNanos > LINGER_NANOS);
    }
    return peers.areAllGone() && sendQueues.isFlushed();
  }

  /** Whether a core of this rank is idle until a message comes. */
  boolean isAwaited() {
    return channels.isAnyWaiting();
  }

  /** Whether a large payload is on its way, which some networks move only while polled. */
  boolean isTransferring() {
    return !failureHandled && (outbox.isWriting() || inbox.isReceiving());
  }

  /** The time until {@link #progress} has something to do, if nothing else happens. */
  long nanosUntilTimer() {
    long lingering = failureHandled && closing ? LINGER_NANOS / 8 : Long.MAX_VALUE;
    return failureHandled && hurried
        ? lingering
        : Math.min(lingering, peers.nanosUntilCheck(nowNanos));
  }

  /** Disconnects and frees the memory, once nothing drives this layer or writes to it. */
  void free() {
    if (transport.close(failure.get() == null)) {
      outbox.free();
      inbox.free();
    }
  }

  private int advance() {
    int events = channels.adopt() + transport.poll(nowNanos, arrivals) + inbox.advance();
    if (!peers.hasSaidGoodbye()) {
      events += outbox.advance();
      if (closing && outbox.isEmpty()) {
        peers.sayGoodbye(outbox::messagesTo);
      }
    }
    peers.check(nowNanos);
    events += sendQueues.flush();
    // Last, so that receivers see all the room that this step has made.
    if (woken.getAndSet(false) || events > 0) {
      channels.progress();
      events++;
    }
    return events;
  }

  private int windDown(JobFailure cause) {
    if (!failureHandled) {
      failureHandled = true;
      if (cause.exitCode() == JobFailure.TRANSPORT) {
        hurried = true;
      }
      sendQueues.discard();
      peers.jobFailed();
      channels.fail(cause);
      if (!othersKnowOfFailure) {
        announce(cause);
      }
    }
    if (closing && !peers.hasSaidGoodbye()) {
      closedNanos = nowNanos;
      peers.sayLastAfterFailure();
    }
    int events = transport.poll(nowNanos, arrivals);
    if (!hurried) {
      peers.check(nowNanos);
    }
    return events + sendQueues.flush();
  }

  private void announce(JobFailure cause) {
    MemorySegment frame =
        codec.encode(new Abort(cause.rank(), cause.exitCode(), String.valueOf(cause.getMessage())));
    for (int peer = 0; peer < codec.size(); peer++) {
      if (peer != codec.rank()) {
        outbox.announce(peer, frame);
      }
    }
  }

  private final class Dispatch implements TransportListener {
    @Override
    public void frame(MemorySegment bytes) {
      FrameCodec.Received received = codec.decode(bytes);
      int source = received.source();
      peers.heardFrame(source, nowNanos);
      if (failure.get() != null && !(received.frame() instanceof Last)) {
        return;
      }
      switch (received.frame()) {
        case Data(int channel, ByteBuffer payload) -> {
          channels.deliver(source, channel, payload);
          peers.deliveredMessage(source, nowNanos);
        }
        case Fragment piece -> {
          ByteBuffer whole = pieces.join(source, piece);
          if (whole != null) {
            channels.deliver(source, piece.channel(), whole);
          }
          peers.deliveredMessage(source, nowNanos);
        }
        case Shared(int channel, long offset, int length, ByteBuffer head) -> {
          ByteBuffer body = window.read(source, offset, length);
          channels.deliver(source, channel, head, body, () -> window.doneReading(source, offset));
          peers.deliveredMessage(source, nowNanos);
        }
        case RequestToSend offer -> inbox.offered(source, offer);
        case ClearToSend accept -> outbox.accepted(source, accept);
        case Heartbeat() -> {}
        case Goodbye goodbye -> peers.heardGoodbye(source, goodbye);
        case Last last -> peers.heardLast(source, last);
        case Abort(int failedRank, int exitCode, String message) -> {
          othersKnowOfFailure = true;
          fail(new JobFailure(failedRank, exitCode, message));
        }
      }
    }

    @Override
    public void written(int bufferId) {
      if (failure.get() == null) {
        Incoming message = inbox.written(bufferId);
        channels.deliver(
            message.source(),
            message.channel(),
            message.head(),
            message.body(),
            () -> release(message));
        peers.deliveredMessage(message.source(), nowNanos);
      }
    }

    /** Any thread. An offer may be waiting for the buffer. */
    private void release(Incoming message) {
      inbox.release(message);
      wakeDriver.run();
    }
  }
}
