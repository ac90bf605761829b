package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.Parcel;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.message.Stage.Staged;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A parcel of one channel, and the places where its body has been written. */
final class OpenParcel implements Parcel {
  private final OpenChannel channel;
  private final Outbox outbox;
  private final int length;
  private final Consumer<ByteBuffer> body;
  private @Nullable Staged staged;
  private @Nullable DirectBuffer kept;
  private boolean closed;

  OpenParcel(OpenChannel channel, Outbox outbox, int length, Consumer<ByteBuffer> body) {
    this.channel = channel;
    this.outbox = outbox;
    this.length = length;
    this.body = body;
  }

  /** A parcel of what lies in a buffer, which has been kept for it. */
  OpenParcel(OpenChannel channel, Outbox outbox, DirectBuffer buffer) {
    this(
        channel,
        outbox,
        (int) buffer.memory().byteSize(),
        out -> out.put(Wire.view(buffer.memory())));
    kept = buffer;
  }

  @Override
  public boolean tryPost(int destination, int headLength, Consumer<ByteBuffer> head) {
    OpenChannel.requireLength(headLength, MAX_HEAD_BYTES);
    return channel.submit(
        destination, () -> !outbox.isFull() && send(destination, headLength, head));
  }

  @Override
  public synchronized void close() {
    closed = true;
    channel.forget(this);
    if (staged != null) {
      staged.retire();
      staged = null;
    }
    if (kept != null) {
      kept.release();
      kept = null;
    }
  }

  private synchronized boolean send(int destination, int headLength, Consumer<ByteBuffer> head) {
    if (closed) {
      return true;
    }
    if (staged == null) {
      staged = outbox.tryStage(destination, length, body);
    }
    if (staged != null && outbox.sharesWindowWith(destination)) {
      outbox.postShared(destination, channel.number(), written(headLength, head), staged);
      return true;
    }
    if (outbox.tuning().protocolFor(length) == Protocol.DIRECT
        && headLength <= Wire.MAX_OFFERED_HEAD_BYTES) {
      return sendDirect(destination, written(headLength, head));
    }
    return outbox.postWhole(
        destination, channel.number(), headLength + length, head.andThen(body), true);
  }

  private boolean sendDirect(int destination, MemorySegment head) {
    if (kept != null) {
      outbox.postDirect(destination, channel.number(), head, kept.hold(), _ -> {});
      return true;
    }
    DirectBuffer buffer = outbox.tryTakeBuffer(length);
    if (buffer == null) {
      return false;
    }
    boolean keeps = buffer.tryKeep();
    try {
      outbox.postDirect(
          destination, channel.number(), head, buffer, memory -> Wire.fill(memory, body));
    } catch (RuntimeException | Error e) {
      if (keeps) {
        buffer.release();
      }
      throw e;
    }
    kept = keeps ? buffer : null;
    return true;
  }

  private static MemorySegment written(int length, Consumer<ByteBuffer> writer) {
    MemorySegment bytes = MemorySegment.ofArray(new byte[length]);
    Wire.fill(bytes, writer);
    return bytes;
  }
}
