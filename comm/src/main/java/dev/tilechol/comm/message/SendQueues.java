package dev.tilechol.comm.message;

import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.RemoteBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/**
 * Sends that wait for room in the transport. Each peer has its own queues, so a slow one holds up
 * no other, and control frames overtake payloads. Progress thread only.
 */
final class SendQueues {
  private static final class PeerQueues {
    final Queue<BooleanSupplier> control = new ArrayDeque<>(2);
    final Queue<BooleanSupplier> payload = new ArrayDeque<>(2);
    long frames;
  }

  private final PacketTransport transport;
  private final FrameCodec codec;
  private final PeerQueues[] byPeer;
  private final BitSet waiting = new BitSet();

  SendQueues(PacketTransport transport, FrameCodec codec) {
    this.transport = transport;
    this.codec = codec;
    byPeer = new PeerQueues[transport.size()];
    for (int peer = 0; peer < byPeer.length; peer++) {
      byPeer[peer] = new PeerQueues();
    }
  }

  void control(int peer, Frame frame) {
    MemorySegment bytes = codec.encode(frame);
    queuesForFrame(peer).control.add(() -> transport.trySendInline(peer, bytes));
  }

  void inline(int peer, MemorySegment frame, Runnable sent) {
    BooleanSupplier attempt =
        () -> {
          boolean taken = transport.trySendInline(peer, frame);
          if (taken) {
            sent.run();
          }
          return taken;
        };
    queuesForFrame(peer).payload.add(attempt);
  }

  void packet(int peer, MemorySegment packet, Runnable sent) {
    queuesForFrame(peer).payload.add(() -> transport.trySend(peer, packet, sent));
  }

  void write(int peer, MemorySegment data, RemoteBuffer target, Runnable sent) {
    waiting.set(peer);
    byPeer[peer].payload.add(() -> transport.tryWrite(peer, data, target, sent));
  }

  /** How many frames have been queued for the peer since the start. */
  long frames(int peer) {
    return byPeer[peer].frames;
  }

  /** Hands the transport what it will take; returns how many sends that was. */
  int flush() {
    int taken = 0;
    for (int peer = waiting.nextSetBit(0); peer >= 0; peer = waiting.nextSetBit(peer + 1)) {
      PeerQueues queues = byPeer[peer];
      taken += flush(queues.control);
      if (queues.control.isEmpty()) {
        taken += flush(queues.payload);
        waiting.set(peer, !queues.payload.isEmpty());
      }
    }
    return taken;
  }

  boolean isFlushed() {
    return waiting.isEmpty() && transport.isFlushed();
  }

  void discard() {
    for (PeerQueues queues : byPeer) {
      queues.control.clear();
      queues.payload.clear();
    }
    waiting.clear();
  }

  private PeerQueues queuesForFrame(int peer) {
    waiting.set(peer);
    byPeer[peer].frames++;
    return byPeer[peer];
  }

  private static int flush(Queue<BooleanSupplier> attempts) {
    int taken = 0;
    while (!attempts.isEmpty() && attempts.element().getAsBoolean()) {
      attempts.remove();
      taken++;
    }
    return taken;
  }
}
