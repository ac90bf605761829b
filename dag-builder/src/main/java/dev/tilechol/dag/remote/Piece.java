package dev.tilechol.dag.remote;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a value, and the number of bytes that its flow's codec makes of it.
 *
 * @param reader the codec that read it from another rank's bytes, if one did
 */
public record Piece(Object content, long bytes, @Nullable Codec<Object> reader) {
  public Piece(Object content, long bytes) {
    this(content, bytes, null);
  }

  /** The piece has had its last use. */
  void recycle() {
    if (reader != null) {
      reader.recycle(content);
    }
  }

  public static Piece of(Flow<?> flow, Object content) {
    return new Piece(content, codec(flow).byteSize(content));
  }

  @SuppressWarnings("unchecked") // A piece of another type fails in the codec.
  static Codec<Object> codec(Flow<?> flow) {
    return (Codec<Object>) flow.pieces().codec();
  }

  public static long bytes(List<Piece> pieces) {
    long bytes = 0;
    for (Piece piece : pieces) {
      bytes += piece.bytes;
    }
    return bytes;
  }
}
