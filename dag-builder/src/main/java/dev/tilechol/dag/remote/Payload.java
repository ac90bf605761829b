package dev.tilechol.dag.remote;

import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.PieceCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A flow's value, and the pieces in which it travels. */
public final class Payload {
  /** What an ordering edge carries. */
  public static final Payload NOTHING = new Payload(List.of());

  private final List<Piece> pieces;
  private final long bytes;
  private @Nullable Object value;

  /** The value that the pieces make up. */
  public Payload(List<Piece> pieces) {
    this.pieces = pieces;
    bytes = Piece.bytes(pieces);
  }

  /** A value that a task has made. */
  public static <V> Payload of(Flow<V> flow, V value) {
    List<Piece> pieces = new ArrayList<>();
    for (Object content : flow.pieces().cut().apply(value)) {
      pieces.add(Piece.of(flow, content));
    }
    var payload = new Payload(pieces);
    payload.value = value;
    return payload;
  }

  /** The value. Its first consumer joins the pieces, so that the progress thread need not. */
  @SuppressWarnings("unchecked") // Only the flow's own cut and codec make its values and pieces.
  public synchronized <V> V value(Flow<V> flow) {
    if (value == null) {
      List<Object> contents = pieces.stream().map(Piece::content).toList();
      value = ((PieceCodec<V, Object>) flow.pieces()).join().apply(contents);
    }
    return (V) value;
  }

  public List<Piece> pieces() {
    return pieces;
  }

  public long bytes() {
    return bytes;
  }
}
