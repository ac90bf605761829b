package dev.tilechol.solver.storage;

import dev.tilechol.inputs.api.LimitException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** The kinds of file, and what they share: little-endian numbers in checksummed frames. */
public enum FileFormat {
  FACTOR("TCHOLFAC", "factor", "Copy or save it again."),
  NESTED_FACTOR("TCHOLNES", "factor", "Copy or save it again."),
  MANIFEST("TCHOLRUN", "checkpoint", "Remove this file, and the work starts again."),
  COLUMN("TCHOLCOL", "checkpoint", "Remove this file, and the work resumes from there."),
  NESTED_MANIFEST("TCHOLNRU", "checkpoint", "Remove this file, and the work starts again."),
  EPOCH("TCHOLEPO", "checkpoint", "Remove this file, and the work that it held is done again.");

  static final int VERSION = 1;
  static final int MOST_FRAME_BYTES = Integer.MAX_VALUE - 64;

  private final String signature;
  private final String noun;
  private final String cure;

  FileFormat(String signature, String noun, String cure) {
    this.signature = signature;
    this.noun = noun;
    this.cure = cure;
  }

  byte[] signature() {
    return signature.getBytes(StandardCharsets.US_ASCII);
  }

  /**
   * Whether a file starts as one of this kind does. Its reader explains one that cannot be read.
   */
  public boolean isFormatOf(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(signature(), in.readNBytes(signature.length()));
    } catch (IOException _) {
      return false;
    }
  }

  /** What users call such a file. */
  String noun() {
    return noun;
  }

  /** What to do about a damaged one. */
  String cure() {
    return cure;
  }

  /** So many bytes, as the writer fills them. */
  public static byte[] encode(long bytes, Consumer<ByteBuffer> writer) {
    if (bytes > MOST_FRAME_BYTES) {
      throw new LimitException(
          LimitException.Resource.INPUT_SIZE,
          bytes,
          MOST_FRAME_BYTES,
          "a tile of more than 2 GB cannot be stored. Use a smaller tile size.");
    }
    byte[] result = new byte[(int) bytes];
    writer.accept(wrap(result));
    return result;
  }

  public static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Covers the frame's place too, so that frames cannot be lost or swapped unnoticed. */
  static int checksum(long index, byte[] payload) {
    var crc = new CRC32C();
    crc.update(encode(Long.BYTES, out -> out.putLong(index)));
    crc.update(payload);
    return (int) crc.getValue();
  }
}
