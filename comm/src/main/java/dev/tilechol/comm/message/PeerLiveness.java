package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.message.Frame.Goodbye;
import dev.tilechol.comm.message.Frame.Heartbeat;
import dev.tilechol.comm.message.Frame.Last;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Who is alive and who has left. Progress thread only.
 *
 * <p>Two ranks part in two steps. Each says goodbye when its messages are out, and goes on
 * answering. With both goodbyes said, each sends a last frame. Both steps carry counts, so that
 * they hold on a network that reorders, and nothing is left in flight afterwards. After a failure
 * nothing is counted, and the last frame says only that its sender is closing.
 */
final class PeerLiveness {
  private static final int HEARTBEATS_PER_TIMEOUT = 20;

  private static final class Peer {
    final int rank;
    long heardNanos;
    long frames;
    long messages;
    @Nullable Goodbye goodbye;
    long lastFrame = -1;
    boolean hasLeft;
    boolean wasSentLast;

    Peer(int rank, long nowNanos) {
      this.rank = rank;
      heardNanos = nowNanos;
    }
  }

  private final int rank;
  private final SendQueues sendQueues;
  private final ChannelDispatcher channels;
  private final long intervalNanos;
  private final List<Peer> peers;
  private volatile long timeoutNanos;
  private long checkedNanos;
  private boolean saidGoodbye;
  private boolean failed;

  PeerLiveness(
      FrameCodec codec,
      SendQueues sendQueues,
      ChannelDispatcher channels,
      long timeoutNanos,
      long nowNanos) {
    this.rank = codec.rank();
    this.sendQueues = sendQueues;
    this.channels = channels;
    this.timeoutNanos = timeoutNanos;
    intervalNanos = timeoutNanos / HEARTBEATS_PER_TIMEOUT;
    checkedNanos = nowNanos;
    peers =
        IntStream.range(0, codec.size())
            .filter(other -> other != rank)
            .mapToObj(other -> new Peer(other, nowNanos))
            .toList();
  }

  /** Any thread. Heartbeats keep their pace. */
  void setTimeout(long nanos) {
    timeoutNanos = nanos;
  }

  void heardFrame(int source, long nowNanos) {
    Peer peer = peer(source);
    peer.heardNanos = nowNanos;
    peer.frames++;
  }

  void deliveredMessage(int source, long nowNanos) {
    Peer peer = peer(source);
    peer.heardNanos = nowNanos;
    peer.messages++;
    advanceParting(peer);
  }

  void heardGoodbye(int source, Goodbye goodbye) {
    Peer peer = peer(source);
    peer.goodbye = goodbye;
    advanceParting(peer);
  }

  void heardLast(int source, Last last) {
    peer(source).lastFrame = last.frames();
  }

  void sayGoodbye(IntToLongFunction messagesTo) {
    saidGoodbye = true;
    for (Peer peer : peers) {
      sendQueues.control(
          peer.rank, new Goodbye(channels.finished(), messagesTo.applyAsLong(peer.rank)));
      advanceParting(peer);
    }
  }

  void jobFailed() {
    failed = true;
    saidGoodbye = false;
  }

  void sayLastAfterFailure() {
    saidGoodbye = true;
    peers.forEach(this::sendLast);
  }

  boolean hasSaidGoodbye() {
    return saidGoodbye;
  }

  boolean areAllGone() {
    return saidGoodbye && peers.stream().allMatch(this::isGone);
  }

  long nanosUntilCheck(long nowNanos) {
    return intervalNanos - (nowNanos - checkedNanos);
  }

  /** Sends the heartbeats that are due, and throws if a peer has been silent for too long. */
  void check(long nowNanos) {
    long lateNanos = -nanosUntilCheck(nowNanos);
    if (lateNanos < 0) {
      return;
    }
    checkedNanos = nowNanos;
    for (Peer peer : peers) {
      if (lateNanos > intervalNanos) {
        // This process stood still, perhaps with the whole job. That silence is not the peer's.
        peer.heardNanos = Math.min(nowNanos, peer.heardNanos + lateNanos);
      }
      if (!isGone(peer) && nowNanos - peer.heardNanos > timeoutNanos) {
        throw silence(peer);
      }
      if (!peer.wasSentLast) {
        sendQueues.control(peer.rank, new Heartbeat());
      }
    }
  }

  private void advanceParting(Peer peer) {
    Goodbye goodbye = peer.goodbye;
    if (goodbye != null && !peer.hasLeft && peer.messages == goodbye.messages()) {
      peer.hasLeft = true;
      channels.left(peer.rank, goodbye.finishedChannels());
    }
    if (peer.hasLeft && saidGoodbye && !peer.wasSentLast) {
      sendLast(peer);
    }
  }

  private void sendLast(Peer peer) {
    peer.wasSentLast = true;
    sendQueues.control(peer.rank, new Last(sendQueues.frames(peer.rank) + 1));
  }

  private boolean isGone(Peer peer) {
    return failed ? peer.lastFrame >= 0 : peer.hasLeft && peer.frames == peer.lastFrame;
  }

  private JobFailure silence(Peer peer) {
    String seconds = BigDecimal.valueOf(timeoutNanos, 9).stripTrailingZeros().toPlainString();
    return JobFailure.inTransport(
        peer.rank,
        "rank %s has not answered rank %s for %s s: it was killed, or its host or the network is down. If it was only paused, raise the peer timeout."
            .formatted(peer.rank, rank, seconds));
  }

  private Peer peer(int other) {
    return peers.get(other < rank ? other : other - 1);
  }
}
