package dev.tilechol.comm.exchange;

import dev.tilechol.comm.endpoint.Exchange.Offset;
import dev.tilechol.comm.exchange.ExchangePlan.Area;
import dev.tilechol.comm.exchange.ExchangePlan.Move;
import dev.tilechol.comm.exchange.ExchangePlan.Shift;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One rank's rounds of an exchange with its neighbours on a torus, whose ranks are numbered row by
 * row. All ranks have the same offsets, so each knows what the others send without asking (Träff,
 * Carpen-Amarie, Hunold and Rougier, 2016).
 */
record Neighbourhood(int rank, int rows, int columns, List<Offset> offsets) {
  List<List<Shift>> direct() {
    List<Shift> shifts = new ArrayList<>();
    for (int block = 0; block < offsets.size(); block++) {
      var move = new Move(Area.SEND, block, Area.RECEIVE, block);
      shifts.add(shift(wrapped(offsets.get(block)), List.of(move)));
    }
    return List.of(shifts);
  }

  /** Along the row and then along the column, with one message for each distinct step. */
  List<List<Shift>> combined() {
    Map<Offset, List<Move>> first = new LinkedHashMap<>();
    Map<Offset, List<Move>> second = new LinkedHashMap<>();
    for (int block = 0; block < offsets.size(); block++) {
      Offset offset = wrapped(offsets.get(block));
      if (offset.rows() == 0) {
        add(first, offset, new Move(Area.SEND, block, Area.RECEIVE, block));
      } else if (offset.columns() == 0) {
        add(second, offset, new Move(Area.SEND, block, Area.RECEIVE, block));
      } else {
        add(
            first,
            new Offset(0, offset.columns()),
            new Move(Area.SEND, block, Area.SCRATCH, block));
        add(
            second,
            new Offset(offset.rows(), 0),
            new Move(Area.SCRATCH, block, Area.RECEIVE, block));
      }
    }
    return List.of(shifts(first), shifts(second));
  }

  private static void add(Map<Offset, List<Move>> round, Offset step, Move move) {
    round.computeIfAbsent(step, _ -> new ArrayList<>()).add(move);
  }

  private List<Shift> shifts(Map<Offset, List<Move>> round) {
    return round.entrySet().stream().map(step -> shift(step.getKey(), step.getValue())).toList();
  }

  private Shift shift(Offset step, List<Move> moves) {
    return new Shift(at(step.rows(), step.columns()), at(-step.rows(), -step.columns()), moves);
  }

  private Offset wrapped(Offset offset) {
    return new Offset(Math.floorMod(offset.rows(), rows), Math.floorMod(offset.columns(), columns));
  }

  private int at(int down, int right) {
    return Math.floorMod(rank / columns + down, rows) * columns
        + Math.floorMod(rank % columns + right, columns);
  }
}
