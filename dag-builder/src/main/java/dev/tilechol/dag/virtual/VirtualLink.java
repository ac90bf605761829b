package dev.tilechol.dag.virtual;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.Outbox;
import dev.tilechol.dag.remote.Wire;

/**
 * A rank's progress thread, its encoder and its link, as events. A thread handles one message at a
 * time. The link carries them in the order of posting, but for the shortest, which slip through.
 */
final class VirtualLink<T> {
  private final VirtualRank<T> rank;
  private final VirtualClock clock;
  private final Machine machine;
  private final Wire<T> wire;
  private final Handler progress = new Handler();
  private final Handler encoder;
  private long linkFreeNanos;
  private long bytesInFlight;
  private long bytesSent;

  private static final class Handler {
    long freeNanos;
    boolean sending;
  }

  VirtualLink(VirtualRank<T> rank) {
    this.rank = rank;
    clock = rank.world.clock();
    machine = rank.world.machine();
    wire = new Wire<>(rank.world.graph());
    encoder = machine.options().encodesApart() ? new Handler() : progress;
  }

  void send() {
    send(Outbox.Lane.CONTROL, progress);
    send(Outbox.Lane.DATA, encoder);
  }

  /** Takes the lane's most urgent letter, unless its thread is encoding or the window is full. */
  private void send(Outbox.Lane lane, Handler thread) {
    Outbox.Letter<T> letter = thread.sending ? null : rank.run.nextLetter(lane, bytesInFlight);
    if (letter == null) {
      return;
    }
    rank.run.sent(letter);
    int bytes = wire.length(letter.message());
    bytesSent += bytes;
    double stage = rank.world.graph().stage(letter.producer());
    Link link = machine.options().perturbation().link(machine.link(), stage);
    if (thread != progress && thread.freeNanos < clock.nanos()) {
      thread.freeNanos = clock.nanos() + machine.overheads().wakeNanos();
    }
    long encoded = handle(thread, bytes);
    Protocol protocol = Protocol.of(bytes);
    // The bytes of a rendezvous leave once the receiver has named a buffer.
    long left = encoded + (protocol == Protocol.DIRECT ? 2 * link.latencyNanos() : 0);
    if (protocol != Protocol.IMMEDIATE) {
      left = occupy(link, encoded, left, bytes);
    }
    VirtualLink<T> far = rank.world.ranks().get(letter.destination()).link;
    at(left + link.latencyNanos(), () -> far.receive(rank.rank, letter.message(), bytes));
    thread.sending = true;
    at(
        encoded,
        () -> {
          thread.sending = false;
          send();
        });
  }

  /** Gives the link a message that is ready at the given time. Returns when it has left. */
  private long occupy(Link link, long encodedNanos, long readyNanos, int bytes) {
    // The link does not stand still for a rendezvous: other messages use the time.
    long from = Math.max(linkFreeNanos, encodedNanos);
    linkFreeNanos = from + link.occupancyNanos(bytes);
    long left = Math.max(linkFreeNanos, readyNanos + link.occupancyNanos(bytes));
    bytesInFlight += bytes;
    at(
        left,
        () -> {
          bytesInFlight -= bytes;
          send();
        });
    return left;
  }

  private void receive(int source, Message<T> message, int bytes) {
    at(
        handle(progress, bytes),
        () -> {
          rank.run.receive(source, message);
          rank.stir();
        });
  }

  /** Gives a thread a message, and returns when it will be done with it. */
  private long handle(Handler thread, int bytes) {
    thread.freeNanos =
        Math.max(thread.freeNanos, clock.nanos()) + machine.overheads().handlingNanos(bytes);
    return thread.freeNanos;
  }

  private void at(long nanos, Runnable action) {
    clock.after(nanos - clock.nanos(), action);
  }

  long bytesSent() {
    return bytesSent;
  }
}
