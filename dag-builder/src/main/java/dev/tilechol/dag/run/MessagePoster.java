package dev.tilechol.dag.run;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.MessageCodec;
import dev.tilechol.dag.remote.Segment;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.dag.schedule.Scheduler;
import java.util.IdentityHashMap;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Posts the messages of one kind, outside the scheduler's lock. Safe for many threads. */
final class MessagePoster<T> {
  private final ValueSender.MessageKind kind;
  private final SchedulerMonitor<T> monitor;
  private final MessageCodec<T> codec;
  private final Consumer<T> beforePost;
  private final AtomicLong bytesSent = new AtomicLong();

  /** Messages that the channel had no room for. They go before any other. */
  private final Queue<Taken<T>> refused = new ConcurrentLinkedQueue<>();

  /** The segments that are yet to be taken for some rank. Under the scheduler's lock. */
  private final IdentityHashMap<Segment, Body> bodies = new IdentityHashMap<>();

  private record Taken<T>(ValueSender.QueuedMessage<T> queued, @Nullable Body body) {}

  /**
   * A segment is one multicast body for all ranks, so that it is encoded once.
   *
   * @param holds its messages that are taken and not posted, and one more until the last is taken
   */
  private record Body(MulticastBody multicastBody, AtomicInteger holds) {}

  /**
   * @param beforePost told the producer of each message's value, on the thread that will post it
   */
  MessagePoster(
      ValueSender.MessageKind kind,
      SchedulerMonitor<T> monitor,
      MessageCodec<T> codec,
      Consumer<T> beforePost) {
    this.kind = kind;
    this.monitor = monitor;
    this.codec = codec;
    this.beforePost = beforePost;
  }

  /**
   * Posts the most urgent message, and returns whether there was one and room for it.
   *
   * @param taken run when a new message has been taken, before it is encoded
   */
  boolean sendOne(Channel channel, Runnable taken) {
    Taken<T> next = monitor.isStopped() ? null : refused.poll();
    if (next == null) {
      next = monitor.read(scheduler -> take(scheduler, channel));
      if (next == null) {
        return false;
      }
      taken.run();
    }
    ValueSender.QueuedMessage<T> queued = next.queued;
    beforePost.accept(queued.producer());
    int length = codec.length(queued.message());
    if (!tryPost(channel, next, length)) {
      refused.add(next);
      return false;
    }
    bytesSent.addAndGet(length);
    monitor.step(scheduler -> scheduler.sent(queued));
    return true;
  }

  /** Has a segment sent from a multicast body that holds its bytes. Under the scheduler's lock. */
  void adopt(Segment segment, MulticastBody multicastBody) {
    bodies.put(segment, new Body(multicastBody, new AtomicInteger(1)));
  }

  private @Nullable Taken<T> take(Scheduler<T> scheduler, Channel channel) {
    ValueSender.QueuedMessage<T> queued = scheduler.takeMessage(kind, channel.bytesInFlight());
    if (queued == null) {
      return null;
    }
    if (!(queued.message() instanceof Message.Put<T> put)) {
      return new Taken<>(queued, null);
    }
    Body body = bodies.remove(put.segment());
    if (body == null) {
      MulticastBody multicastBody =
          channel.multicastBody(codec.bodyLength(put), out -> codec.writeBody(put, out));
      body = new Body(multicastBody, new AtomicInteger(1));
    }
    if (!queued.lastCopy()) {
      body.holds.incrementAndGet();
      bodies.put(put.segment(), body);
    }
    return new Taken<>(queued, body);
  }

  private boolean tryPost(Channel channel, Taken<T> taken, int length) {
    int destination = taken.queued.destination();
    Message<T> message = taken.queued.message();
    Body body = taken.body;
    if (body == null || !(message instanceof Message.Put<T> put)) {
      return channel.tryPost(destination, length, out -> codec.write(message, out));
    }
    boolean posted =
        body.multicastBody.tryPost(
            destination, MessageCodec.PUT_HEAD_BYTES, out -> codec.writeHead(put, out));
    if (posted && body.holds.decrementAndGet() == 0) {
      body.multicastBody.close();
    }
    return posted;
  }

  long bytesSent() {
    return bytesSent.get();
  }
}
