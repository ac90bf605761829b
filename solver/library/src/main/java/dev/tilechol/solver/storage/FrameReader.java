package dev.tilechol.solver.storage;

import dev.tilechol.inputs.api.BadInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/** Reads what a {@link FrameWriter} wrote. No length is trusted beyond the size of the file. */
public final class FrameReader {
  private final FileFormat format;
  private final Path file;
  private final InputStream in;
  private long remaining;
  private long index;

  private FrameReader(FileFormat format, Path file, InputStream in) throws IOException {
    this.format = format;
    this.file = file;
    this.in = in;
    this.remaining = Files.size(file);
  }

  /** Parses a whole file. Whatever is wrong with it is a {@link BadInputException} by its name. */
  public static <R> R read(FileFormat format, Path file, Parser<R> parser) {
    if (!Files.isRegularFile(file)) {
      String problem = Files.exists(file) ? "not an ordinary file" : "no such file";
      throw BadInputException.inFile(file.toString(), problem);
    }
    try (var in = new BufferedInputStream(Files.newInputStream(file))) {
      var frames = new FrameReader(format, file, in);
      frames.readSignature();
      R result = parser.parse(frames);
      frames.require(frames.remaining == 0, "there are bytes after its end");
      return result;
    } catch (IOException e) {
      throw BadInputException.inFile(file.toString(), "cannot be read: " + e);
    }
  }

  private void readSignature() throws IOException {
    byte[] expected = format.signature();
    if (remaining < expected.length || !Arrays.equals(expected, take(expected.length))) {
      throw refusal("this is not a " + format.noun() + " that tilechol saved");
    }
    int version = takeInt();
    if (version != FileFormat.VERSION) {
      throw refusal(
          "this "
              + format.noun()
              + " has format version "
              + version
              + ", and this tilechol reads version "
              + FileFormat.VERSION);
    }
  }

  public long remainingBytes() {
    return remaining;
  }

  /** Checks the next frame, and returns its payload. */
  public byte[] next() throws IOException {
    byte[] payload = take(length());
    require(takeInt() == FileFormat.checksum(index++, payload), "a checksum does not match");
    return payload;
  }

  /** Checks the next frame, and gives it to a decoder that must use all of it. */
  public <R> R next(Function<ByteBuffer, R> decoder) throws IOException {
    ByteBuffer buffer = FileFormat.wrap(next());
    try {
      R result = decoder.apply(buffer);
      require(!buffer.hasRemaining(), "a record is too long");
      return result;
    } catch (IllegalArgumentException | ArithmeticException | BufferUnderflowException e) {
      throw damaged("a record does not hold what it claims to");
    }
  }

  /** Passes over a frame that another process reads. */
  public void skip() throws IOException {
    long bytes = (long) length() + Integer.BYTES;
    in.skipNBytes(bytes);
    remaining -= bytes;
    index++;
  }

  public void require(boolean condition, String problem) {
    if (!condition) {
      throw damaged(problem);
    }
  }

  private BadInputException damaged(String problem) {
    return refusal("the " + format.noun() + " is damaged: " + problem + ". " + format.cure());
  }

  BadInputException refusal(String problem) {
    return BadInputException.inFile(file.toString(), problem);
  }

  private int length() throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    int length = takeInt();
    require(length >= 0 && length <= remaining - Integer.BYTES, "it ends too soon");
    return length;
  }

  private int takeInt() throws IOException {
    return FileFormat.wrap(take(Integer.BYTES)).getInt();
  }

  private byte[] take(int count) throws IOException {
    require(count <= remaining, "it ends too soon");
    byte[] bytes = new byte[count];
    require(in.readNBytes(bytes, 0, count) == count, "it ends too soon");
    remaining -= count;
    return bytes;
  }

  @FunctionalInterface
  public interface Parser<R> {
    R parse(FrameReader frames) throws IOException;
  }
}
