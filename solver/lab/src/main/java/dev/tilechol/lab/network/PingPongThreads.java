package dev.tilechol.lab.network;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.lab.network.CommunicationPattern.PingPong;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One rank's side of ping-pong. Each player is a thread that sleeps until its message has come. */
final class PingPongThreads implements AutoCloseable {
  /** A strided message takes columns of this length, with as much between them. */
  private static final int COLUMN_BYTES = 512;

  private final Endpoint endpoint;
  private final List<Semaphore> arrivals;
  private final Channel channel;
  private final ExecutorService helpers =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("tilechol-player").factory());
  private byte[] source = {};
  private byte[] packed = {};
  private volatile boolean playing;
  private volatile @Nullable JobFailure failure;

  /** Collective. */
  PingPongThreads(Endpoint endpoint, int mostThreads) {
    this.endpoint = endpoint;
    arrivals = Stream.generate(() -> new Semaphore(0)).limit(mostThreads).toList();
    channel = endpoint.open(new Catcher());
  }

  /** Sets aside the memory for a game, before it is timed. */
  void prepare(PingPong game) {
    if (partner(game) >= 0 && packed.length < game.bytes()) {
      source = new byte[2 * game.bytes()];
      packed = new byte[game.bytes()];
    }
  }

  /** Plays so many round trips, if this rank has a part in the game. */
  void play(PingPong game, int roundTrips) throws InterruptedException {
    if (partner(game) < 0) {
      return;
    }
    playing = true;
    channel.wake();
    try {
      List<Future<?>> others = new ArrayList<>();
      for (int player = 1; player < game.threads(); player++) {
        int index = player;
        others.add(
            helpers.submit(
                () -> {
                  rally(game, index, roundTrips);
                  return index;
                }));
      }
      rally(game, 0, roundTrips);
      for (Future<?> other : others) {
        other.get();
      }
    } catch (ExecutionException e) {
      requireRunning();
      throw new IllegalStateException(e);
    } finally {
      playing = false;
    }
  }

  /** The rank that this one plays with, or -1. */
  private int partner(PingPong game) {
    int half = endpoint.size() / 2;
    int rank = endpoint.rank();
    return rank < 2 * half && rank % half < game.rankPairs() ? (rank + half) % (2 * half) : -1;
  }

  private void rally(PingPong game, int player, int roundTrips) throws InterruptedException {
    int partner = partner(game);
    int first = endpoint.rank() < partner ? 0 : 1;
    for (int turn = first; turn < first + 2 * roundTrips; turn++) {
      if (turn % 2 == 0) {
        for (int piece = 0; piece < game.pieces(); piece++) {
          send(game, player, partner, piece);
        }
      } else {
        arrivals.get(player).acquire(game.pieces());
        requireRunning();
      }
    }
  }

  /** The message's first bytes name its player. */
  private void send(PingPong game, int player, int partner, int piece) {
    int length = game.bytes() / game.pieces();
    int body = length - Integer.BYTES;
    Consumer<ByteBuffer> writer =
        switch (game.source()) {
          case CONTIGUOUS -> out -> out.put(source, piece * length, body);
          case STRIDED -> out -> putColumns(out, body);
          case PACKED -> {
            putColumns(ByteBuffer.wrap(packed), body);
            yield out -> out.put(packed, 0, body);
          }
        };
    channel.post(partner, length, out -> writer.accept(out.putInt(player)));
  }

  private void putColumns(ByteBuffer out, int bytes) {
    for (int done = 0; done < bytes; done += COLUMN_BYTES) {
      out.put(source, 2 * done, Math.min(COLUMN_BYTES, bytes - done));
    }
  }

  private void requireRunning() {
    JobFailure known = failure;
    if (known != null) {
      throw known;
    }
  }

  @Override
  public void close() {
    helpers.shutdownNow();
    channel.close();
  }

  /** Copies each message out, as a run does with a tile, and wakes its player. */
  private final class Catcher implements Receiver {
    private byte[] target = {};

    @Override
    public void receive(int from, ByteBuffer message) {
      int player = message.getInt();
      if (target.length < message.remaining()) {
        target = new byte[message.remaining()];
      }
      message.get(target, 0, message.remaining());
      arrivals.get(player).release();
    }

    @Override
    public void failed(JobFailure cause) {
      failure = cause;
      arrivals.forEach(waiting -> waiting.release(Integer.MAX_VALUE / 2));
    }

    @Override
    public boolean waiting() {
      return playing;
    }
  }
}
