package dev.tilechol.dag.graph;

import java.nio.ByteBuffer;

/** A named output of tasks. A task gives each of its flows one value, shared by all consumers. */
public record Flow<V>(String name, Codec<V> codec) {
  /** Orders two tasks and carries nothing. A body neither reads nor writes it. */
  public static final Flow<Boolean> ORDER = new Flow<>("order", new Nothing());

  private static final class Nothing implements Codec<Boolean> {
    @Override
    public long byteSize(Boolean value) {
      return 0;
    }

    @Override
    public void write(Boolean value, ByteBuffer out) {}

    @Override
    public Boolean read(ByteBuffer in) {
      return true;
    }
  }
}
