package dev.tilechol.lab.network;

import dev.tilechol.comm.cost.MessageTime;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.lab.network.CommunicationPattern.PingPong;
import dev.tilechol.lab.network.CommunicationPattern.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Ping-pong by size and by the number of pairs that play at once.
 *
 * @param byThreads pairs of threads in two ranks
 * @param byRanks pairs of ranks with one thread each
 */
public record PairTimes(List<MessageTime> byThreads, List<MessageTime> byRanks) {
  static final List<Integer> SIZES =
      List.of(
          8, 64, 512, 2 << 10, 8 << 10, 16 << 10, 32 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20);

  /** Tries 1, 2, 4 and so on up to so many thread pairs, and up to all the rank pairs. */
  public static PairTimes measure(PatternTimer timer, int mostThreads) throws InterruptedException {
    List<PingPong> games = new ArrayList<>();
    for (int bytes : timer.affordable(SIZES, 1)) {
      games.add(PingPong.of(bytes));
      severalUpTo(mostThreads)
          .forEach(k -> games.add(new PingPong(bytes, 1, Source.CONTIGUOUS, k, 1)));
      severalUpTo(timer.ranks() / 2)
          .forEach(k -> games.add(new PingPong(bytes, 1, Source.CONTIGUOUS, 1, k)));
    }
    List<RoundTimes> times = timer.race(games);
    List<MessageTime> byThreads = new ArrayList<>();
    List<MessageTime> byRanks = new ArrayList<>();
    for (int i = 0; i < games.size(); i++) {
      PingPong game = games.get(i);
      boolean direct = timer.tuning().protocolFor(game.bytes()) == Protocol.DIRECT;
      var timing =
          new MessageTime(
              game.bytes(), game.threads() * game.rankPairs(), direct, times.get(i).median());
      if (game.rankPairs() == 1) {
        byThreads.add(timing);
      }
      if (game.threads() == 1) {
        byRanks.add(timing);
      }
    }
    return new PairTimes(byThreads, byRanks);
  }

  /** The one-way time of the shortest message between one pair. */
  public double latencySeconds() {
    return byRanks.getFirst().seconds();
  }

  /** The best rate of one pair, at any size. */
  public double bytesPerSecond() {
    return byRanks.stream()
        .filter(t -> t.senders() == 1)
        .mapToDouble(t -> t.bytes() / t.seconds())
        .max()
        .orElseThrow();
  }

  private static IntStream severalUpTo(int most) {
    return IntStream.rangeClosed(2, most).filter(k -> k == most || Integer.bitCount(k) == 1);
  }
}
