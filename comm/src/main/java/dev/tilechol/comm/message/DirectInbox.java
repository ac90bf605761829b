package dev.tilechol.comm.message;

import dev.tilechol.comm.message.Frame.Accept;
import dev.tilechol.comm.message.Frame.Offer;
import dev.tilechol.comm.transport.Transport;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/**
 * The receiving half of the direct protocol. Offers wait their turn for a buffer, so a sender can
 * never fill this rank's memory. Progress thread only.
 */
final class DirectInbox {
  /** A direct message and the buffer that it is written to. */
  record Incoming(int source, int channel, MemorySegment buffer) {}

  private record Waiting(int source, Offer offer) {}

  private final Transport transport;
  private final Wire wire;
  private final Lanes lanes;
  private final SlabPool buffers;
  private final Queue<Waiting> waiting = new ArrayDeque<>();
  private final BitSet tickets = new BitSet();
  private final Map<Integer, Incoming> byTicket = new HashMap<>();

  DirectInbox(Transport transport, Wire wire, Lanes lanes, Limits limits) {
    this.transport = transport;
    this.wire = wire;
    this.lanes = lanes;
    buffers = new SlabPool(transport, limits.directBytes());
  }

  void offered(int source, Offer offer) {
    waiting.add(new Waiting(source, offer));
  }

  /** Accepts the offers that there is room for; returns how many. */
  int advance() {
    int accepted = 0;
    while (!waiting.isEmpty() && byTicket.size() < Transport.TICKETS) {
      Offer offer = waiting.element().offer();
      MemorySegment buffer = buffers.tryTake(offer.length());
      if (buffer == null) {
        break;
      }
      int source = waiting.remove().source();
      int ticket = tickets.nextClearBit(0);
      tickets.set(ticket);
      byTicket.put(ticket, new Incoming(source, offer.channel(), buffer));
      lanes.control(source, new Accept(offer.transfer(), transport.expose(source, ticket, buffer)));
      accepted++;
    }
    return accepted;
  }

  /** Takes the message that has been written; its buffer is the caller's until {@link #release}. */
  Incoming written(int ticket) {
    Incoming message = byTicket.remove(ticket);
    if (message == null) {
      throw wire.malformed("it fills a buffer that was not exposed");
    }
    tickets.clear(ticket);
    return message;
  }

  /** Any thread. */
  void release(Incoming message) {
    buffers.giveBack(message.buffer());
  }

  boolean isReceiving() {
    return !byTicket.isEmpty();
  }

  void free() {
    buffers.free();
  }
}
