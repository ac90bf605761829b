package dev.tilechol.dag.graph;

/** A named output of tasks. A task gives each of its flows one value, shared by all consumers. */
public record Flow<V>(String name, PieceCodec<V, ?> pieces) {
  /** Orders two tasks and carries nothing. A body neither reads nor writes it. */
  public static final Flow<Boolean> ORDER =
      new Flow<>("order", Codec.of(_ -> 0, (_, _) -> {}, _ -> true));

  /** A flow whose values travel in one piece. */
  public Flow(String name, Codec<V> codec) {
    this(name, PieceCodec.whole(codec));
  }
}
