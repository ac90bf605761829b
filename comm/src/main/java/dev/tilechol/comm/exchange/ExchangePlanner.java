package dev.tilechol.comm.exchange;

import dev.tilechol.comm.endpoint.Exchange;
import dev.tilechol.comm.endpoint.Exchange.Offset;
import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.exchange.ExchangePlan.Shift;
import dev.tilechol.comm.mailbox.Mailbox;
import java.util.List;
import java.util.function.Supplier;

/** Makes one rank's plans for the exchanges that {@code Collectives} describes. */
public record ExchangePlanner(int rank, int size, Mailbox mailbox, Supplier<Tuning> tuning) {
  public Exchange allToAll(int blockBytes, Routing routing) {
    var rounds = new AllToAll(rank, size);
    return plan(size, blockBytes, routing, rounds::direct, rounds::bruck);
  }

  public Exchange neighbourhood(int rows, List<Offset> offsets, int blockBytes, Routing routing) {
    if (rows < 1 || size % rows != 0) {
      throw new IllegalArgumentException(size + " ranks make no torus of " + rows + " rows");
    }
    var rounds = new Neighbourhood(rank, rows, size / rows, offsets);
    return plan(offsets.size(), blockBytes, routing, rounds::direct, rounds::combined);
  }

  private Exchange plan(
      int blocks,
      int blockBytes,
      Routing routing,
      Supplier<List<List<Shift>>> direct,
      Supplier<List<List<Shift>>> combined) {
    return switch (routing) {
      case DIRECT -> new ExchangePlan(rank, mailbox, blocks, blockBytes, direct.get());
      case COMBINED -> new ExchangePlan(rank, mailbox, blocks, blockBytes, combined.get());
      case AUTO -> {
        Exchange plain = new ExchangePlan(rank, mailbox, blocks, blockBytes, direct.get());
        if (blockBytes > tuning.get().maxCombinedBytes()) {
          yield plain;
        }
        Exchange other = new ExchangePlan(rank, mailbox, blocks, blockBytes, combined.get());
        yield other.messages() < plain.messages() ? other : plain;
      }
    };
  }
}
