package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.MulticastBody;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sending side of one channel: it checks each post, and hands it to the outbox. */
final class OpenChannel implements Channel {
  private final int number;
  private final MessageLayer layer;
  private final MessageSender outbox;
  private final FrameCodec codec;
  private final Set<EncodedMulticastBody> multicastBodies = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  OpenChannel(int number, MessageLayer layer, FrameCodec codec) {
    this.number = number;
    this.layer = layer;
    this.codec = codec;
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
    requireLength(length, Integer.MAX_VALUE);
    return submit(destination, () -> outbox.post(destination, number, length, writer, mayRefuse));
  }

  /** As {@link MessageLayer#submit}, for a post to the given rank. */
  boolean submit(int destination, BooleanSupplier post) {
    requirePeer(destination);
    return layer.submit(post);
  }

  int number() {
    return number;
  }

  @Override
  public MulticastBody multicastBody(int length, Consumer<ByteBuffer> writer) {
    requireLength(length, Integer.MAX_VALUE - MulticastBody.MAX_HEAD_BYTES);
    return remember(new EncodedMulticastBody(this, outbox, length, writer));
  }

  @Override
  public @Nullable MulticastBody relay(ByteBuffer body) {
    DirectBuffer buffer = layer.inbox().tryKeep(body);
    return buffer == null ? null : remember(new EncodedMulticastBody(this, outbox, buffer));
  }

  private EncodedMulticastBody remember(EncodedMulticastBody multicastBody) {
    multicastBodies.add(multicastBody);
    if (closed) {
      multicastBody.close();
    }
    return multicastBody;
  }

  void forget(EncodedMulticastBody multicastBody) {
    multicastBodies.remove(multicastBody);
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
    closed = true;
    multicastBodies.forEach(EncodedMulticastBody::close);
  }

  private void requirePeer(int destination) {
    if (destination < 0 || destination >= codec.size() || destination == codec.rank()) {
      throw new IllegalArgumentException(
          "rank " + destination + " is no peer of rank " + codec.rank() + " of " + codec.size());
    }
  }

  static void requireLength(int length, int most) {
    if (length < 0 || length > most) {
      throw new IllegalArgumentException("a message cannot have " + length + " bytes");
    }
  }
}
