package dev.tilechol.dag.remote;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The lists within messages, of pieces and of timings: each is a count and then its items. */
final class ListCodec {
  static final int TIMING_BYTES = 3 * Integer.BYTES + Float.BYTES + 2;
  static final List<MulticastTree> TREES = List.of(MulticastTree.values());
  static final List<Route.End> ENDS = List.of(Route.End.values());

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

  static void writeNews(List<MulticastTime> news, ByteBuffer out) {
    out.putInt(news.size());
    for (MulticastTime timing : news) {
      out.putInt(timing.witness()).putInt(timing.serial()).putInt(timing.kind());
      out.put((byte) TREES.indexOf(timing.tree())).put((byte) ENDS.indexOf(timing.end()));
      out.putFloat(timing.surprise());
    }
  }

  static List<MulticastTime> readNews(ByteBuffer in) {
    return list(
        in,
        TIMING_BYTES,
        () ->
            new MulticastTime(
                in.getInt(),
                in.getInt(),
                in.getInt(),
                TREES.get(in.get()),
                ENDS.get(in.get()),
                in.getFloat()));
  }
}
