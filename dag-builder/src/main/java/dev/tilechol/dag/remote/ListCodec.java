package dev.tilechol.dag.remote;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The lists within messages: each is a count and then its items. */
final class ListCodec {
  private final Flows flows;

  ListCodec(Flows flows) {
    this.flows = flows;
  }

  static long lengthOf(List<Piece> pieces) {
    return (1L + pieces.size()) * Integer.BYTES + Piece.bytes(pieces);
  }

  void writePieces(int flow, List<Piece> pieces, ByteBuffer out) {
    out.putInt(pieces.size());
    for (Piece piece : pieces) {
      int start = out.putInt((int) piece.bytes()).position();
      Piece.codec(flows.get(flow)).write(piece.content(), out);
      requireAll(flow, "wrote", out.position() - start, piece.bytes());
    }
  }

  List<Piece> readPieces(int flow, ByteBuffer in) {
    return list(in, Integer.BYTES, () -> readPiece(flow, in));
  }

  private Piece readPiece(int flow, ByteBuffer in) {
    int bytes = count(in, 1);
    ByteBuffer own = in.slice(in.position(), bytes).order(in.order());
    in.position(in.position() + bytes);
    Codec<Object> codec = Piece.codec(flows.get(flow));
    Object content = codec.read(own);
    requireAll(flow, "read", own.position(), bytes);
    return new Piece(content, bytes, codec);
  }

  static <E> List<E> list(ByteBuffer in, int leastBytesEach, Supplier<E> next) {
    List<E> list = new ArrayList<>();
    for (int left = count(in, leastBytesEach); left > 0; left--) {
      list.add(next.get());
    }
    return list;
  }

  private static int count(ByteBuffer in, int bytesEach) {
    int count = in.getInt();
    if (count < 0 || count > in.remaining() / bytesEach) {
      throw new IllegalArgumentException("a message is too short for its " + count + " items");
    }
    return count;
  }

  private void requireAll(int flow, String verb, long actual, long stated) {
    if (actual != stated) {
      String name = flows.get(flow).name();
      throw new IllegalStateException(
          "the codec of " + name + " " + verb + " " + actual + " of " + stated + " bytes");
    }
  }
}
