package dev.tilechol.dag.run;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Parcel;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.MessageCodec;
import dev.tilechol.dag.remote.Segment;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.dag.schedule.RankRun;
import java.util.IdentityHashMap;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Posts the letters of one lane, outside the scheduler's lock. Safe for many threads. */
final class Sender<T> {
  private final ValueSender.Lane lane;
  private final SchedulerMonitor<T> floor;
  private final MessageCodec<T> wire;
  private final Consumer<T> beforePost;
  private final AtomicLong bytesSent = new AtomicLong();

  /** Letters that the channel had no room for. They go before any other. */
  private final Queue<Taken<T>> refused = new ConcurrentLinkedQueue<>();

  /** The segments that are yet to be taken for some rank. Under the scheduler's lock. */
  private final IdentityHashMap<Segment, Body> bodies = new IdentityHashMap<>();

  private record Taken<T>(ValueSender.Letter<T> letter, @Nullable Body body) {}

  /**
   * A segment is one parcel for all ranks, so that it is encoded once.
   *
   * @param holds its letters that are taken and not posted, and one more until the last is taken
   */
  private record Body(Parcel parcel, AtomicInteger holds) {}

  /**
   * @param beforePost told the producer of each letter's value, on the thread that will post it
   */
  Sender(
      ValueSender.Lane lane,
      SchedulerMonitor<T> floor,
      MessageCodec<T> wire,
      Consumer<T> beforePost) {
    this.lane = lane;
    this.floor = floor;
    this.wire = wire;
    this.beforePost = beforePost;
  }

  /**
   * Posts the most urgent letter, and returns whether there was one and room for it.
   *
   * @param taken run when a new letter has been taken, before it is encoded
   */
  boolean sendOne(Channel channel, Runnable taken) {
    Taken<T> next = floor.isStopped() ? null : refused.poll();
    if (next == null) {
      next = floor.read(run -> take(run, channel));
      if (next == null) {
        return false;
      }
      taken.run();
    }
    ValueSender.Letter<T> letter = next.letter;
    beforePost.accept(letter.producer());
    int length = wire.length(letter.message());
    if (!tryPost(channel, next, length)) {
      refused.add(next);
      return false;
    }
    bytesSent.addAndGet(length);
    floor.step(run -> run.sent(letter));
    return true;
  }

  /** Has a segment sent from a parcel that holds its bytes. Under the scheduler's lock. */
  void adopt(Segment segment, Parcel parcel) {
    bodies.put(segment, new Body(parcel, new AtomicInteger(1)));
  }

  private @Nullable Taken<T> take(RankRun<T> run, Channel channel) {
    ValueSender.Letter<T> letter = run.takeLetter(lane, channel.bytesInFlight());
    if (letter == null) {
      return null;
    }
    if (!(letter.message() instanceof Message.Put<T> put)) {
      return new Taken<>(letter, null);
    }
    Body body = bodies.remove(put.segment());
    if (body == null) {
      Parcel parcel = channel.parcel(wire.bodyLength(put), out -> wire.writeBody(put, out));
      body = new Body(parcel, new AtomicInteger(1));
    }
    if (!letter.lastCopy()) {
      body.holds.incrementAndGet();
      bodies.put(put.segment(), body);
    }
    return new Taken<>(letter, body);
  }

  private boolean tryPost(Channel channel, Taken<T> taken, int length) {
    int destination = taken.letter.destination();
    Message<T> message = taken.letter.message();
    Body body = taken.body;
    if (body == null || !(message instanceof Message.Put<T> put)) {
      return channel.tryPost(destination, length, out -> wire.write(message, out));
    }
    boolean posted =
        body.parcel.tryPost(
            destination, MessageCodec.PUT_HEAD_BYTES, out -> wire.writeHead(put, out));
    if (posted && body.holds.decrementAndGet() == 0) {
      body.parcel.close();
    }
    return posted;
  }

  long bytesSent() {
    return bytesSent.get();
  }
}
