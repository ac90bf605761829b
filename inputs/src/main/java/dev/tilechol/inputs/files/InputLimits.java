package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Locale;
import java.util.stream.IntStream;

/** The stated limits on input, which docs/formats.md repeats. */
public final class InputLimits {
  /** Rows of a table or a matrix. */
  public static final int ROWS = 100_000_000;

  /** Columns of a table or of right-hand sides. */
  public static final int COLUMNS = 100_000;

  /** Characters on one line, or in one quoted cell. */
  public static final int LINE_CHARACTERS = 1_000_000;

  /** Characters in all the cells of one column. */
  public static final int COLUMN_CHARACTERS = 1_000_000_000;

  /** Bytes in a table. */
  private static final int TABLE_BYTES = 2_000_000_000;

  /** Entries of a sparse matrix. */
  static final int ENTRIES = 1_000_000_000;

  /** Bytes in the header of a .npy file. */
  static final int NPY_HEADER_BYTES = 65_535;

  /** How many times its own size a gzip file may unpack to, once past {@link #GZIP_FREE_BYTES}. */
  static final int GZIP_RATIO = 200;

  static final int GZIP_FREE_BYTES = 100_000_000;

  private InputLimits() {}

  /** Refuses an amount above its limit. The place leads the message; the unit is a plural noun. */
  public static void require(String place, long amount, long limit, String unit) {
    if (amount > limit) {
      String message =
          String.format(
              Locale.ROOT, "%s: %,d %s are past the limit of %,d", place, amount, unit, limit);
      throw new LimitException(Resource.INPUT_SIZE, amount, limit, message);
    }
  }

  /**
   * All the bytes of a table, which is refused as soon as they are too many. They end early within
   * a line that is past its limit, which their reader will refuse by its number.
   */
  public static byte[] readTable(String file, InputStream in) throws IOException {
    var blocks = new ArrayList<byte[]>();
    long size = 0;
    boolean more = true;
    while (more) {
      // No character takes four bytes.
      byte[] block = in.readNBytes(4 * LINE_CHARACTERS);
      blocks.add(block);
      size += block.length;
      more = IntStream.range(0, block.length).anyMatch(i -> block[i] == '\n' || block[i] == '\r');
      require(file, size, TABLE_BYTES, "bytes");
      // Held once as bytes, and up to two and a half times as cells.
      requireMemory(file, "reading only its first " + size((double) size), 3.5 * (double) size);
    }
    ByteBuffer all = ByteBuffer.allocate((int) size);
    blocks.forEach(all::put);
    return all.array();
  }

  /** Refuses a file whose reading would take so much of the heap that no work could follow. */
  static void requireMemory(String file, double bytes) {
    requireMemory(file, "reading it", bytes);
  }

  /** The same for a step, such as "reading this far", at a place that leads the message. */
  public static void requireMemory(String place, String step, double bytes) {
    long heap = Runtime.getRuntime().maxMemory();
    double needed = bytes * 1.5;
    if (needed > heap) {
      throw new LimitException(
          Resource.MEMORY,
          (long) needed,
          heap,
          place
              + ": "
              + step
              + " needs at least "
              + size(needed)
              + " of memory, and the heap has "
              + size((double) heap));
    }
  }

  private static String size(double bytes) {
    return bytes < 1e9
        ? String.format(Locale.ROOT, "%.1f MB", bytes / 1e6)
        : String.format(Locale.ROOT, "%,.1f GB", bytes / 1e9);
  }
}
