package dev.tilechol.comm.message;

import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.Target;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/**
 * Sends that wait for room in the transport. Each peer has its own lanes, so a slow one holds up no
 * other, and control frames overtake payloads. Progress thread only.
 */
final class Lanes {
  private static final class Lane {
    final Queue<BooleanSupplier> control = new ArrayDeque<>(2);
    final Queue<BooleanSupplier> payload = new ArrayDeque<>(2);
    long frames;
  }

  private final PacketTransport transport;
  private final FrameCodec wire;
  private final Lane[] lanes;
  private final BitSet waiting = new BitSet();

  Lanes(PacketTransport transport, FrameCodec wire) {
    this.transport = transport;
    this.wire = wire;
    lanes = new Lane[transport.size()];
    for (int peer = 0; peer < lanes.length; peer++) {
      lanes[peer] = new Lane();
    }
  }

  void control(int peer, Frame frame) {
    MemorySegment bytes = wire.encode(frame);
    laneForFrame(peer).control.add(() -> transport.trySendInline(peer, bytes));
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
    laneForFrame(peer).payload.add(attempt);
  }

  void packet(int peer, MemorySegment packet, Runnable sent) {
    laneForFrame(peer).payload.add(() -> transport.trySend(peer, packet, sent));
  }

  void write(int peer, MemorySegment data, Target target, Runnable sent) {
    waiting.set(peer);
    lanes[peer].payload.add(() -> transport.tryWrite(peer, data, target, sent));
  }

  /** How many frames have been queued for the peer since the start. */
  long frames(int peer) {
    return lanes[peer].frames;
  }

  /** Hands the transport what it will take; returns how many sends that was. */
  int flush() {
    int taken = 0;
    for (int peer = waiting.nextSetBit(0); peer >= 0; peer = waiting.nextSetBit(peer + 1)) {
      Lane lane = lanes[peer];
      taken += flush(lane.control);
      if (lane.control.isEmpty()) {
        taken += flush(lane.payload);
        waiting.set(peer, !lane.payload.isEmpty());
      }
    }
    return taken;
  }

  boolean isFlushed() {
    return waiting.isEmpty() && transport.isFlushed();
  }

  void discard() {
    for (Lane lane : lanes) {
      lane.control.clear();
      lane.payload.clear();
    }
    waiting.clear();
  }

  private Lane laneForFrame(int peer) {
    waiting.set(peer);
    lanes[peer].frames++;
    return lanes[peer];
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
