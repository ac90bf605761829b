package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.ZipException;

/** Bytes to read, and the name that the user knows them by. Gzip is unpacked on the way. */
public final class Source {
  private static final int BUFFER_BYTES = 1 << 16;

  /** The first bytes and the names of formats that people bring and that must be exported. */
  private static final String[][] FOREIGN = {
    {"PK\3\4", "a zip archive, such as an .xlsx or .npz file"},
    {"\320\317\21\340", "an .xls workbook"},
    {"BZh91AY", "packed with bzip2"},
    {"\3757zXZ", "packed with xz"},
    {"\50\265\57\375", "packed with zstd"},
    {"\211HDF", "an HDF5 or NetCDF file"},
    {"CDF\1", "a NetCDF file"},
    {"CDF\2", "a NetCDF file"},
    {"PAR1\25", "a Parquet file"},
    {"MATLAB 5.0 MAT", "a MATLAB file"},
  };

  /** Makes something of a stream, which supports {@link InputStream#mark}. */
  @FunctionalInterface
  public interface Reading<T> {
    /** Reads as much as it needs; the caller closes the stream. */
    T from(InputStream in) throws IOException;
  }

  private interface Opener {
    InputStream open() throws IOException;
  }

  private final String name;
  private final Opener opener;

  private Source(String name, Opener opener) {
    this.name = name;
    this.opener = opener;
  }

  /** A file or a named pipe, which must exist. */
  public static Source of(Path path) {
    String name = path.toString();
    if (!Files.exists(path)) {
      throw BadInputException.inFile(name, "no such file");
    }
    if (Files.isDirectory(path)) {
      throw BadInputException.inFile(name, "this is a folder, not a file");
    }
    if (!Files.isReadable(path)) {
      throw BadInputException.inFile(name, "no permission to read it");
    }
    return new Source(name, () -> new FileInputStream(path.toFile()));
  }

  /** A stream, which can be read once. */
  public static Source of(String name, InputStream in) {
    return new Source(name, () -> in);
  }

  /** This table, which can then be read again and again, even from a pipe. */
  public Source kept() {
    byte[] bytes = read(in -> InputLimits.readTable(name, in));
    return new Source(name, () -> new ByteArrayInputStream(bytes));
  }

  /** The name to use in messages. */
  public String name() {
    return name;
  }

  /** Opens the bytes, applies the reading and closes them. A failure names the file. */
  public <T> T read(Reading<T> reading) {
    try (InputStream raw = new BufferedInputStream(opener.open(), BUFFER_BYTES);
        InputStream in = unpacked(raw)) {
      refuseWhatIsNoInput(in);
      return reading.from(in);
    } catch (IOException e) {
      throw unreadable(e);
    } catch (UncheckedIOException e) {
      throw unreadable(Objects.requireNonNull(e.getCause()));
    }
  }

  /** Whether the next bytes are these Latin-1 characters. Consumes nothing. */
  static boolean startsWith(InputStream in, String magic) throws IOException {
    return Arrays.equals(peek(in, magic.length()), magic.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** The next bytes, or as many as there are. Consumes nothing. */
  static byte[] peek(InputStream in, int count) throws IOException {
    in.mark(count);
    byte[] bytes = in.readNBytes(count);
    in.reset();
    return bytes;
  }

  private InputStream unpacked(InputStream raw) throws IOException {
    return startsWith(raw, "\37\213")
        ? new BufferedInputStream(new Gunzip(name, raw), BUFFER_BYTES)
        : raw;
  }

  private void refuseWhatIsNoInput(InputStream in) throws IOException {
    if (peek(in, 1).length == 0) {
      throw BadInputException.inFile(name, "the file is empty");
    }
    for (String[] format : FOREIGN) {
      if (startsWith(in, format[0])) {
        throw BadInputException.inFile(
            name,
            "this is " + format[1] + ". Save it as CSV, Matrix Market or .npy, plain or gzipped.");
      }
    }
  }

  private BadInputException unreadable(Throwable cause) {
    String problem =
        switch (cause) {
          case EOFException _ -> "the file is truncated";
          case ZipException _ -> "the gzip data are damaged: " + cause.getMessage();
          default -> "cannot read it: " + cause.getMessage();
        };
    return BadInputException.inFile(name, problem);
  }
}
