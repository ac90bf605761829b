package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.message.WindowBuffers.Staged;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A multicast body of one channel, and the places where its body has been written. */
final class EncodedMulticastBody implements MulticastBody {
  private final OpenChannel channel;
  private final MessageSender outbox;
  private final int length;
  private final Consumer<ByteBuffer> body;
  private @Nullable Staged staged;
  private @Nullable DirectBuffer kept;
  private boolean closed;

  EncodedMulticastBody(
      OpenChannel channel, MessageSender outbox, int length, Consumer<ByteBuffer> body) {
    this.channel = channel;
    this.outbox = outbox;
    this.length = length;
    this.body = body;
  }

  /** A multicast body of what lies in a buffer, which has been kept for it. */
  EncodedMulticastBody(OpenChannel channel, MessageSender outbox, DirectBuffer buffer) {
    this(
        channel,
        outbox,
        (int) buffer.memory().byteSize(),
        out -> out.put(FrameCodec.view(buffer.memory())));
    kept = buffer;
  }

  @Override
  public boolean tryPost(int destination, int headLength, Consumer<ByteBuffer> head) {
    OpenChannel.requireLength(headLength, MAX_HEAD_BYTES);
    return channel.submit(
        destination, () -> !outbox.isFull() && send(destination, written(headLength, head)));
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

  /** A body that serves one destination alone is written outside the lock. */
  private boolean send(int destination, MemorySegment head) {
    boolean direct =
        outbox.tuning().protocolFor(length) == Protocol.DIRECT
            && head.byteSize() <= FrameCodec.MAX_OFFERED_HEAD_BYTES;
    DirectBuffer buffer;
    synchronized (this) {
      if (closed || share(destination, head)) {
        return true;
      }
      if (kept != null && direct) {
        outbox.postDirect(destination, channel.number(), head, kept.hold(), _ -> {});
        return true;
      }
      if (kept != null) {
        // The writer may read the kept buffer, which a close would release.
        return postWhole(destination, head);
      }
      buffer = direct ? outbox.tryTakeBuffer(length) : null;
      if (buffer != null && buffer.tryKeep()) {
        postAndKeep(destination, head, buffer);
        return true;
      }
    }
    if (buffer != null) {
      fillAndPost(destination, head, buffer);
      return true;
    }
    return !direct && postWhole(destination, head);
  }

  private boolean share(int destination, MemorySegment head) {
    if (staged == null) {
      staged = outbox.tryStage(destination, length, body);
    }
    if (staged == null || !outbox.sharesWindowWith(destination)) {
      return false;
    }
    outbox.postShared(destination, channel.number(), head, staged);
    return true;
  }

  private void postAndKeep(int destination, MemorySegment head, DirectBuffer buffer) {
    try {
      fillAndPost(destination, head, buffer);
    } catch (RuntimeException | Error e) {
      buffer.release();
      throw e;
    }
    kept = buffer;
  }

  private void fillAndPost(int destination, MemorySegment head, DirectBuffer buffer) {
    outbox.postDirect(destination, channel.number(), head, buffer, to -> FrameCodec.fill(to, body));
  }

  private boolean postWhole(int destination, MemorySegment head) {
    Consumer<ByteBuffer> whole = out -> body.accept(out.put(FrameCodec.view(head)));
    return outbox.postWhole(
        destination, channel.number(), (int) head.byteSize() + length, whole, true);
  }

  private static MemorySegment written(int length, Consumer<ByteBuffer> writer) {
    MemorySegment bytes = MemorySegment.ofArray(new byte[length]);
    FrameCodec.fill(bytes, writer);
    return bytes;
  }
}
