package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Parcel;
import dev.tilechol.comm.message.Stage.Staged;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sending side of one channel: it checks each post, and hands it to the outbox. */
final class OpenChannel implements Channel {
  private final int number;
  private final MessageLayer layer;
  private final Outbox outbox;
  private final Wire wire;
  private final Set<OpenParcel> inWindow = ConcurrentHashMap.newKeySet();

  OpenChannel(int number, MessageLayer layer, Wire wire) {
    this.number = number;
    this.layer = layer;
    this.wire = wire;
    outbox = layer.outbox();
  }

  @Override
  public boolean tryPost(int destination, int length, Consumer<ByteBuffer> writer) {
    return post(destination, length, writer, true);
  }

  @Override
  public void post(int destination, int length, Consumer<ByteBuffer> writer) {
    post(destination, length, writer, false);
  }

  private boolean post(
      int destination, int length, Consumer<ByteBuffer> writer, boolean mayRefuse) {
    requirePeer(destination);
    requireLength(length, Integer.MAX_VALUE);
    return layer.submit(() -> outbox.post(destination, number, length, writer, mayRefuse));
  }

  @Override
  public Parcel parcel(int length, Consumer<ByteBuffer> writer) {
    requireLength(length, Integer.MAX_VALUE - Parcel.MAX_HEAD_BYTES);
    return new OpenParcel(length, writer);
  }

  @Override
  public long bytesInFlight() {
    return outbox.bytesInFlight();
  }

  @Override
  public void wake() {
    layer.wakeReceivers();
  }

  @Override
  public void allowDelay(boolean allowed) {
    layer.allowDelay(allowed);
  }

  @Override
  public void close() {
    layer.allowDelay(false);
    layer.closeChannel(number);
    for (OpenParcel parcel : inWindow) {
      parcel.close();
    }
  }

  private void requirePeer(int destination) {
    if (destination < 0 || destination >= wire.size() || destination == wire.rank()) {
      throw new IllegalArgumentException(
          "rank " + destination + " is no peer of rank " + wire.rank() + " of " + wire.size());
    }
  }

  private static void requireLength(int length, int most) {
    if (length < 0 || length > most) {
      throw new IllegalArgumentException("a message cannot have " + length + " bytes");
    }
  }

  private final class OpenParcel implements Parcel {
    private final int length;
    private final Consumer<ByteBuffer> body;
    private @Nullable Staged staged;

    OpenParcel(int length, Consumer<ByteBuffer> body) {
      this.length = length;
      this.body = body;
    }

    @Override
    public boolean tryPost(int destination, int headLength, Consumer<ByteBuffer> head) {
      requirePeer(destination);
      requireLength(headLength, MAX_HEAD_BYTES);
      return layer.submit(() -> !outbox.isFull() && send(destination, headLength, head));
    }

    @Override
    public synchronized void close() {
      if (staged != null) {
        staged.retire();
        staged = null;
        inWindow.remove(this);
      }
    }

    /** A body that does not go through the window is written outside the lock. */
    private boolean send(int destination, int headLength, Consumer<ByteBuffer> head) {
      return share(destination, headLength, head)
          || outbox.postWhole(destination, number, headLength + length, head.andThen(body), true);
    }

    private synchronized boolean share(int destination, int headLength, Consumer<ByteBuffer> head) {
      if (staged == null) {
        staged = outbox.tryStage(destination, length, body);
      }
      if (staged == null || !outbox.sharesWindowWith(destination)) {
        return false;
      }
      inWindow.add(this);
      MemorySegment bytes = MemorySegment.ofArray(new byte[headLength]);
      Wire.fill(bytes, head);
      outbox.postShared(destination, number, bytes, staged);
      return true;
    }
  }
}
