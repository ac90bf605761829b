package dev.tilechol.solver.storage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Seeded ways to spoil a file of frames. */
public final class Damage {
  private static final int FIRST_FRAME = 12;
  private static final int[] AWKWARD = {
    0, 1, -1, -2, 1 << 20, Integer.MAX_VALUE, Integer.MIN_VALUE
  };

  private Damage() {}

  /** As a disk or a copy might: a flipped bit, a cut, or bytes added at the end. */
  public static byte[] accidental(byte[] file, Random random) {
    int at = random.nextInt(random.nextBoolean() ? Math.min(100, file.length) : file.length);
    byte[] spoilt = file.clone();
    spoilt[at] ^= (byte) (1 << random.nextInt(8));
    return switch (random.nextInt(4)) {
      case 0 -> Arrays.copyOf(file, at);
      case 1 -> Arrays.copyOf(file, file.length + 1 + at);
      default -> spoilt;
    };
  }

  /** As a faulty writer might: a wrong number near the start of a frame, under a right checksum. */
  public static byte[] checksummed(byte[] file, Random random) {
    byte[] spoilt = file.clone();
    ByteBuffer bytes = FileFormat.wrap(spoilt);
    List<Integer> starts = new ArrayList<>();
    for (int at = FIRST_FRAME; at < file.length; at += bytes.getInt(at) + 2 * Integer.BYTES) {
      starts.add(at + Integer.BYTES);
    }
    int frame = random.nextInt(random.nextBoolean() ? Math.min(2, starts.size()) : starts.size());
    int start = starts.get(frame);
    int length = bytes.getInt(start - Integer.BYTES);
    int word = random.nextInt(Math.min(15, length / Integer.BYTES));
    bytes.putInt(start + Integer.BYTES * word, AWKWARD[random.nextInt(AWKWARD.length)]);
    byte[] payload = Arrays.copyOfRange(spoilt, start, start + length);
    bytes.putInt(start + length, FileFormat.checksum(frame, payload));
    return spoilt;
  }
}
