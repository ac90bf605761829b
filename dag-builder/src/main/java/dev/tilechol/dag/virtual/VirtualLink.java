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
  final VirtualCopiers copiers;

  private final VirtualRank<T> rank;
  private final VirtualClock clock;
  private final Machine machine;
  private final MessageCodec<T> wire;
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
    wire = new MessageCodec<>(rank.world.graph());
    copiers =
        new VirtualCopiers(
            rank,
            () -> rank.run.nextLetter(ValueSender.Lane.DATA, bytesInFlight) != null,
            this::encode);
  }

  void send() {
    send(ValueSender.Lane.CONTROL);
    if (machine.options().copiers() == 0) {
      send(ValueSender.Lane.DATA);
    } else {
      copiers.stir();
    }
  }

  /** Takes the lane's most urgent letter, unless the thread is encoding or the window is full. */
  private void send(ValueSender.Lane lane) {
    ValueSender.Letter<T> letter = sending ? null : rank.run.takeLetter(lane, bytesInFlight);
    if (letter == null) {
      return;
    }
    int bytes = wire.length(letter.message());
    VirtualBuffers.Source source = sourceOf(letter, bytes);
    long encoded = handle(source.encodes() ? bytes : 0);
    post(letter, bytes, encoded, source.left());
    sending = true;
    at(
        encoded,
        () -> {
          sending = false;
          rank.run.sent(letter);
          send();
        });
  }

  private VirtualCopiers.Copy encode() {
    ValueSender.Letter<T> letter =
        requireNonNull(rank.run.takeLetter(ValueSender.Lane.DATA, bytesInFlight));
    int bytes = wire.length(letter.message());
    VirtualBuffers.Source source = sourceOf(letter, bytes);
    // A copier waits for another that is still writing the same bytes.
    long nanos =
        source.encodes()
            ? machine.overheads().handlingNanos(bytes)
            : machine.overheads().handlingNanos(0)
                + Math.max(0, source.readyNanos() - clock.nanos());
    post(letter, bytes, clock.nanos() + nanos, source.left());
    return new VirtualCopiers.Copy(nanos, () -> rank.run.sent(letter));
  }

  private VirtualBuffers.Source sourceOf(ValueSender.Letter<T> letter, int bytes) {
    long encodedNanos = clock.nanos() + machine.overheads().handlingNanos(bytes);
    return letter.message() instanceof Message.Put<T> put
        ? buffers.send(put.segment(), wire.bodyLength(put), letter.lastCopy(), encodedNanos)
        : VirtualBuffers.Source.FRESH;
  }

  /** Sends a letter on its way, from the time at which it will have been encoded. */
  private void post(ValueSender.Letter<T> letter, int bytes, long encodedNanos, Runnable hasLeft) {
    bytesSent += bytes;
    double stage = rank.world.graph().stage(letter.producer());
    Link link = machine.options().perturbation().link(machine.link(), stage);
    Protocol protocol = Protocol.of(bytes);
    // The bytes of a rendezvous leave once the receiver has named a buffer.
    long left = encodedNanos + (protocol == Protocol.DIRECT ? 2 * link.latencyNanos() : 0);
    if (protocol != Protocol.IMMEDIATE) {
      left = occupy(link, encodedNanos, left, bytes, hasLeft);
    }
    VirtualLink<T> far = rank.world.ranks().get(letter.destination()).link;
    at(left + link.latencyNanos(), () -> far.receive(rank.rank, letter.message(), bytes));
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
          if (message instanceof Message.Put<T> put && rank.run.passesOn(source, put)) {
            buffers.relay(put.segment(), wire.bodyLength(put));
          }
          rank.run.receive(source, message);
        };
    if (machine.options().decodesApart(bytes)) {
      var copy = new VirtualCopiers.Copy(machine.overheads().handlingNanos(bytes), decoded);
      at(handle(0), () -> copiers.decode(copy));
      return;
    }
    at(
        handle(bytes),
        () -> {
          decoded.run();
          rank.stir();
        });
  }

  /**
   * Gives the thread a message with so many bytes to copy, and returns when it will be done. It has
   * a core of its own only on a rank without copiers.
   */
  private long handle(int bytes) {
    long nanos = machine.overheads().handlingNanos(bytes);
    if (machine.options().copiers() > 0) {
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
