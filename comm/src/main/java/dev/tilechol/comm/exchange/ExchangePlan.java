package dev.tilechol.comm.exchange;

import dev.tilechol.comm.endpoint.Exchange;
import dev.tilechol.comm.mailbox.Mailbox;
import dev.tilechol.comm.mailbox.OperationCode;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * An exchange as lists of blocks to gather into each message and scatter from it. Blocks go from
 * their places straight into the message and out of it, and are never rearranged in between.
 */
final class ExchangePlan implements Exchange {
  /** The array that a block lies in. */
  enum Area {
    SEND,
    RECEIVE,
    SCRATCH
  }

  /** A block goes from one place on this rank to another on the receiving one. */
  record Move(Area from, int fromBlock, Area to, int toBlock) {}

  /**
   * This rank sends the moves' blocks to one rank, and gets as many from another. If it is both of
   * them itself, it copies.
   */
  record Shift(int destination, int source, List<Move> moves) {}

  private final int rank;
  private final Mailbox mailbox;
  private final int blockBytes;
  private final int arrayBytes;
  private final List<List<Shift>> rounds;
  private final byte[] scratch;

  /** Within a round, all messages are sent before any is awaited. */
  ExchangePlan(int rank, Mailbox mailbox, int blocks, int blockBytes, List<List<Shift>> rounds) {
    if (blockBytes < 0 || (long) blocks * blockBytes > Mailbox.MAX_BYTES) {
      throw new IllegalArgumentException(
          "no array holds " + blocks + " blocks of " + blockBytes + " bytes");
    }
    this.rank = rank;
    this.mailbox = mailbox;
    this.blockBytes = blockBytes;
    this.rounds = rounds;
    arrayBytes = blocks * blockBytes;
    scratch = new byte[usesScratch(rounds) ? arrayBytes : 0];
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // One array cannot be read and overwritten at once.
  public void run(byte[] send, byte[] receive) throws InterruptedException {
    if (send.length != arrayBytes || receive.length != arrayBytes || send == receive) {
      throw new IllegalArgumentException(
          "this exchange needs two separate arrays of %s bytes; it was given %s and %s"
              .formatted(arrayBytes, send.length, send == receive ? "the same" : receive.length));
    }
    for (List<Shift> round : rounds) {
      for (Shift shift : round) {
        send(shift, send, receive);
      }
      for (Shift shift : round) {
        if (shift.source() != rank) {
          ByteBuffer in = mailbox.receive(shift.source(), OperationCode.EXCHANGE, bytes(shift));
          for (Move move : shift.moves()) {
            in.get(array(move.to(), send, receive), move.toBlock() * blockBytes, blockBytes);
          }
        }
      }
    }
  }

  @Override
  public int messages() {
    return (int)
        rounds.stream().flatMap(List::stream).filter(shift -> shift.destination() != rank).count();
  }

  private void send(Shift shift, byte[] send, byte[] receive) throws InterruptedException {
    if (shift.destination() == rank) {
      for (Move move : shift.moves()) {
        System.arraycopy(
            array(move.from(), send, receive),
            move.fromBlock() * blockBytes,
            array(move.to(), send, receive),
            move.toBlock() * blockBytes,
            blockBytes);
      }
      return;
    }
    mailbox.send(
        shift.destination(),
        OperationCode.EXCHANGE,
        bytes(shift),
        out -> {
          for (Move move : shift.moves()) {
            out.put(array(move.from(), send, receive), move.fromBlock() * blockBytes, blockBytes);
          }
        });
  }

  private int bytes(Shift shift) {
    return shift.moves().size() * blockBytes;
  }

  private byte[] array(Area area, byte[] send, byte[] receive) {
    return switch (area) {
      case SEND -> send;
      case RECEIVE -> receive;
      case SCRATCH -> scratch;
    };
  }

  private static boolean usesScratch(List<List<Shift>> rounds) {
    return rounds.stream()
        .flatMap(List::stream)
        .flatMap(shift -> shift.moves().stream())
        .anyMatch(move -> move.to() == Area.SCRATCH);
  }
}
