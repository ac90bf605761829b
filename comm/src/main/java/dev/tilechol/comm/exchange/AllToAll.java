package dev.tilechol.comm.exchange;

import dev.tilechol.comm.exchange.ExchangePlan.Area;
import dev.tilechol.comm.exchange.ExchangePlan.Move;
import dev.tilechol.comm.exchange.ExchangePlan.Shift;
import java.util.ArrayList;
import java.util.List;

/** One rank's rounds of an all-to-all. A block's distance is how many ranks up it must go. */
record AllToAll(int rank, int size) {
  List<List<Shift>> direct() {
    List<Shift> shifts = new ArrayList<>();
    for (int distance = 0; distance < size; distance++) {
      shifts.add(straight(distance));
    }
    return List.of(shifts);
  }

  /**
   * Bruck's algorithm: round k moves, by 2^k ranks, the blocks whose distance has bit k. A block in
   * passage lies where the block of its distance will end up, in the result or the scratch array by
   * turns, such that the last hop lands in the result. That leaves nothing to rotate (Träff,
   * Rougier and Hunold, 2014).
   */
  List<List<Shift>> bruck() {
    List<List<Shift>> rounds = new ArrayList<>();
    rounds.add(List.of(straight(0)));
    for (int step = 1; step < size; step *= 2) {
      List<Move> moves = new ArrayList<>();
      for (int distance = step; distance < size; distance = (distance + 1) | step) {
        int hopsLeft = Integer.bitCount(distance & -step);
        Area to = areaWith(hopsLeft - 1);
        moves.add(
            Integer.lowestOneBit(distance) == step
                ? new Move(Area.SEND, up(distance), to, up(-distance))
                : new Move(areaWith(hopsLeft), up(-distance), to, up(-distance)));
      }
      rounds.add(List.of(new Shift(up(step), up(-step), moves)));
    }
    return rounds;
  }

  private Shift straight(int distance) {
    var move = new Move(Area.SEND, up(distance), Area.RECEIVE, up(-distance));
    return new Shift(up(distance), up(-distance), List.of(move));
  }

  private static Area areaWith(int hopsLeft) {
    return hopsLeft % 2 == 0 ? Area.RECEIVE : Area.SCRATCH;
  }

  private int up(int distance) {
    return Math.floorMod(rank + distance, size);
  }
}
