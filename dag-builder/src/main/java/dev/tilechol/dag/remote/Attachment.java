package dev.tilechol.dag.remote;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A few bytes that the protocol carries, unread, from one rank's {@link TreeChooser} to another's.
 */
public final class Attachment {
  public static final Attachment EMPTY = new Attachment(new byte[0]);

  private final byte[] bytes;

  private Attachment(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The bytes that the writer puts, of which there may be up to 255. */
  public static Attachment of(int length, Consumer<ByteBuffer> writer) {
    byte[] bytes = new byte[Objects.checkIndex(length, 256)];
    writer.accept(ByteBuffer.wrap(bytes));
    return new Attachment(bytes);
  }

  public boolean isEmpty() {
    return bytes.length == 0;
  }

  public ByteBuffer content() {
    return ByteBuffer.wrap(bytes).asReadOnlyBuffer();
  }

  int encodedLength() {
    return 1 + bytes.length;
  }

  void write(ByteBuffer out) {
    out.put((byte) bytes.length).put(bytes);
  }

  static Attachment read(ByteBuffer in) {
    byte[] bytes = new byte[Byte.toUnsignedInt(in.get())];
    in.get(bytes);
    return new Attachment(bytes);
  }
}
