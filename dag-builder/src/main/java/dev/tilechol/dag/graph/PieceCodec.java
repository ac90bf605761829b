package dev.tilechol.dag.graph;

import java.util.List;
import java.util.function.Function;

/**
 * How a flow's values travel: as pieces, which ranks pass on as they come and which more urgent
 * values can overtake. Neither cutting nor joining should copy.
 *
 * @param cut lists a value's pieces in the order in which they become final
 * @param join makes the value of its pieces
 */
public record PieceCodec<V, P>(
    Codec<P> codec, Function<V, List<P>> cut, Function<List<P>, V> join) {
  /** Each value is its own only piece. */
  public static <V> PieceCodec<V, V> whole(Codec<V> codec) {
    return new PieceCodec<>(codec, List::of, List::getFirst);
  }
}
