package dev.tilechol.dag.virtual;

import static java.util.Objects.requireNonNull;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.MessageCodec;
import dev.tilechol.dag.remote.ValueSender;

/**
 * A rank's progress thread and its link, as events. The thread handles one message at a time. The
 * link carries them in the order of posting, but for the shortest, which slip through.
 */
final class VirtualLink<T> {
  final VirtualCodecThreads codecThreads;

  private final VirtualRank<T> rank;
  private final VirtualClock clock;
  private final Machine machine;
  private final MessageCodec<T> codec;
  private final VirtualBuffers buffers = new VirtualBuffers();
  private long threadFreeNanos;
  private boolean sending;
  private long linkFreeNanos;
  private long bytesInFlight;
  private long bytesSent;

  VirtualLink(VirtualRank<T> rank) {
    this.rank = rank;
    clock = rank.world.clock();
    machine = rank.world.machine();
    codec = new MessageCodec<>(rank.world.graph());
    codecThreads =
        new VirtualCodecThreads(
            rank,
            () -> rank.scheduler.nextMessage(ValueSender.MessageKind.DATA, bytesInFlight) != null,
            this::encode);
  }

  void send() {
    send(ValueSender.MessageKind.CONTROL);
    if (machine.options().codecThreads() == 0) {
      send(ValueSender.MessageKind.DATA);
    } else {
      codecThreads.dispatch();
    }
  }

  /**
   * Takes the most urgent message of a kind, unless the thread is encoding or the window is full.
   */
  private void send(ValueSender.MessageKind kind) {
    ValueSender.QueuedMessage<T> queued =
        sending ? null : rank.scheduler.takeMessage(kind, bytesInFlight);
    if (queued == null) {
      return;
    }
    int bytes = codec.length(queued.message());
    VirtualBuffers.Source source = sourceOf(queued, bytes);
    long encoded = handle(source.encodes() ? bytes : 0);
    post(queued, bytes, encoded, source.left());
    sending = true;
    at(
        encoded,
        () -> {
          sending = false;
          rank.scheduler.sent(queued);
          send();
        });
  }

  private VirtualCodecThreads.Copy encode() {
    ValueSender.QueuedMessage<T> queued =
        requireNonNull(rank.scheduler.takeMessage(ValueSender.MessageKind.DATA, bytesInFlight));
    int bytes = codec.length(queued.message());
    VirtualBuffers.Source source = sourceOf(queued, bytes);
    // A codec thread waits for another that is still writing the same bytes.
    long nanos =
        source.encodes()
            ? machine.overheads().handlingNanos(bytes)
            : machine.overheads().handlingNanos(0)
                + Math.max(0, source.readyNanos() - clock.nanos());
    post(queued, bytes, clock.nanos() + nanos, source.left());
    return new VirtualCodecThreads.Copy(nanos, () -> rank.scheduler.sent(queued));
  }

  private VirtualBuffers.Source sourceOf(ValueSender.QueuedMessage<T> queued, int bytes) {
    long encodedNanos = clock.nanos() + machine.overheads().handlingNanos(bytes);
    return queued.message() instanceof Message.Put<T> put
        ? buffers.send(put.segment(), codec.bodyLength(put), queued.lastCopy(), encodedNanos)
        : VirtualBuffers.Source.FRESH;
  }

  /** Sends a message on its way, from the time at which it will have been encoded. */
  private void post(
      ValueSender.QueuedMessage<T> queued, int bytes, long encodedNanos, Runnable hasLeft) {
    bytesSent += bytes;
    double stage = rank.world.graph().stage(queued.producer());
    Link link = machine.options().perturbation().link(machine.link(), stage);
    Protocol protocol = Protocol.of(bytes);
    // The bytes of a rendezvous leave once the receiver has named a buffer.
    long left = encodedNanos + (protocol == Protocol.DIRECT ? 2 * link.latencyNanos() : 0);
    if (protocol != Protocol.IMMEDIATE) {
      left = occupy(link, encodedNanos, left, bytes, hasLeft);
    }
    VirtualLink<T> far = rank.world.ranks().get(queued.destination()).link;
    at(left + link.latencyNanos(), () -> far.receive(rank.rank, queued.message(), bytes));
  }

  /** Gives the link a message that is ready at the given time. Returns when it has left. */
  private long occupy(Link link, long encodedNanos, long readyNanos, int bytes, Runnable hasLeft) {
    // The link does not stand still for a rendezvous: other messages use the time.
    long from = Math.max(linkFreeNanos, encodedNanos);
    linkFreeNanos = from + link.occupancyNanos(bytes);
    long left = Math.max(linkFreeNanos, readyNanos + link.occupancyNanos(bytes));
    bytesInFlight += bytes;
    at(
        left,
        () -> {
          bytesInFlight -= bytes;
          hasLeft.run();
          send();
        });
    return left;
  }

  private void receive(int source, Message<T> message, int bytes) {
    Runnable decoded =
        () -> {
          if (message instanceof Message.Put<T> put && rank.scheduler.passesOn(source, put)) {
            buffers.relay(put.segment(), codec.bodyLength(put));
          }
          rank.scheduler.receive(source, message);
        };
    if (machine.options().decodesApart(bytes)) {
      var copy = new VirtualCodecThreads.Copy(machine.overheads().handlingNanos(bytes), decoded);
      at(handle(0), () -> codecThreads.decode(copy));
      return;
    }
    at(
        handle(bytes),
        () -> {
          decoded.run();
          rank.dispatch();
        });
  }

  /**
   * Gives the thread a message with so many bytes to copy, and returns when it will be done. It has
   * a core of its own only on a rank without codec threads.
   */
  private long handle(int bytes) {
    long nanos = machine.overheads().handlingNanos(bytes);
    if (machine.options().codecThreads() > 0) {
      rank.interrupt(nanos);
    }
    threadFreeNanos = Math.max(threadFreeNanos, clock.nanos()) + nanos;
    return threadFreeNanos;
  }

  private void at(long nanos, Runnable action) {
    clock.after(nanos - clock.nanos(), action);
  }

  long bytesSent() {
    return bytesSent;
  }
}
