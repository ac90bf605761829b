package dev.tilechol.dag.virtual;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.Outbox;
import dev.tilechol.dag.remote.Wire;

/**
 * A rank's progress thread and its link, as events. The thread encodes and decodes one message at a
 * time. The link carries them in the order of posting, but for the shortest, which slip through.
 */
final class VirtualLink<T> {
  private final VirtualRank<T> rank;
  private final VirtualClock clock;
  private final Machine machine;
  private final Wire<T> wire;
  private long threadFreeNanos;
  private long linkFreeNanos;
  private boolean sending;
  private long bytesInFlight;
  private long bytesSent;

  VirtualLink(VirtualRank<T> rank) {
    this.rank = rank;
    clock = rank.world.clock();
    machine = rank.world.machine();
    wire = new Wire<>(rank.world.graph());
  }

  /** Takes the most urgent letter, unless the thread is encoding or the window is full. */
  void send() {
    if (sending) {
      return;
    }
    Outbox.Letter<T> control = rank.run.nextLetter(Outbox.Lane.CONTROL, bytesInFlight);
    Outbox.Letter<T> letter =
        control == null ? rank.run.nextLetter(Outbox.Lane.DATA, bytesInFlight) : control;
    if (letter == null) {
      return;
    }
    rank.run.sent(letter);
    int bytes = wire.length(letter.message());
    bytesSent += bytes;
    double stage = rank.world.graph().stage(letter.producer());
    Link link = machine.options().perturbation().link(machine.link(), stage);
    long encoded = handle(bytes);
    Protocol protocol = Protocol.of(bytes);
    // The bytes of a rendezvous leave once the receiver has named a buffer.
    long left = encoded + (protocol == Protocol.DIRECT ? 2 * link.latencyNanos() : 0);
    if (protocol != Protocol.IMMEDIATE) {
      left = occupy(link, left, bytes);
    }
    VirtualLink<T> far = rank.world.ranks().get(letter.destination()).link;
    at(left + link.latencyNanos(), () -> far.receive(rank.rank, letter.message(), bytes));
    sending = true;
    at(
        encoded,
        () -> {
          sending = false;
          send();
        });
  }

  /** Gives the link a message that is ready at the given time. Returns when it has left. */
  private long occupy(Link link, long readyNanos, int bytes) {
    // The link does not stand still for a rendezvous: other messages use the time.
    long from = Math.max(linkFreeNanos, threadFreeNanos);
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
        handle(bytes),
        () -> {
          rank.run.receive(source, message);
          rank.stir();
        });
  }

  /** Gives the progress thread a message, and returns when it will be done with it. */
  private long handle(int bytes) {
    threadFreeNanos =
        Math.max(threadFreeNanos, clock.nanos()) + machine.overheads().handlingNanos(bytes);
    return threadFreeNanos;
  }

  private void at(long nanos, Runnable action) {
    clock.after(nanos - clock.nanos(), action);
  }

  long bytesSent() {
    return bytesSent;
  }
}
