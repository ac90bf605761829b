package dev.tilechol.lab.tuning;

import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.endpoint.Tuning.Sums;
import dev.tilechol.lab.network.CommunicationPattern;
import dev.tilechol.lab.network.CommunicationPattern.PingPong;
import dev.tilechol.lab.network.Guideline.Verdict;
import dev.tilechol.lab.network.Guideline.Violation;
import dev.tilechol.lab.network.PatternTimer;
import dev.tilechol.lab.network.RoundTimes;
import java.util.List;

/**
 * Gives the slower side of a violated guideline the pattern of its faster side, where a tuning can.
 */
final class GuidelineRepairs {
  private GuidelineRepairs() {}

  /** Adopts each repair that speeds its pattern up; collective. Returns whether there was any. */
  static boolean apply(PatternTimer timer, List<Verdict> verdicts) throws InterruptedException {
    Tuning start = timer.tuning();
    for (Verdict verdict : verdicts) {
      for (Violation violation : verdict.violations()) {
        CommunicationPattern slow = violation.claim().pattern();
        Tuning next = repaired(timer.tuning(), slow, violation.claim().bound());
        if (!next.equals(timer.tuning())) {
          List<RoundTimes> times =
              timer.race(List.of(slow, new CommunicationPattern.Tuned(next, slow)));
          timer.tune(times.get(1).median() < times.get(0).median() ? next : timer.tuning());
        }
      }
    }
    return !timer.tuning().equals(start);
  }

  private static Tuning repaired(
      Tuning tuning, CommunicationPattern slow, CommunicationPattern fast) {
    if (slow instanceof PingPong one && fast instanceof PingPong other) {
      int limit = tuning.maxBufferedBytes();
      boolean piecesAreBuffered = other.pieces() > 1 && other.bytes() / other.pieces() <= limit;
      if (piecesAreBuffered && one.bytes() <= Tuning.MOST_BUFFERED_BYTES) {
        return tuning.withMaxBufferedBytes(Math.max(limit, one.bytes()));
      }
      boolean largerIsDirect = one.bytes() <= limit && limit < other.bytes();
      return largerIsDirect
          ? tuning.withMaxBufferedBytes(Math.max(Protocol.MAX_IMMEDIATE_BYTES, one.bytes() / 2))
          : tuning;
    }
    if (slow instanceof CommunicationPattern.AllToAll exchange) {
      return tuning.withMaxCombinedBytes(
          Math.min(tuning.maxCombinedBytes(), exchange.blockBytes() / 2));
    }
    if (slow instanceof CommunicationPattern.AllReduce(int bytes)) {
      // A tree is a reduce and then a broadcast.
      Sums sums = tuning.sums();
      return tuning.withSums(
          bytes <= sums.maxShortBytes()
              ? new Sums(Reduction.TREE, sums.maxShortBytes(), sums.whenLong())
              : new Sums(sums.whenShort(), sums.maxShortBytes(), Reduction.TREE));
    }
    return tuning;
  }
}
