package dev.tilechol.comm.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import java.nio.ByteBuffer;

/** A tuning as rank 0 sends it. Ranks that chose different routes for a sum could wait for ever. */
final class TuningCodec {
  private static final int NUMBER_BYTES = 2 + 3 * Integer.BYTES + Long.BYTES + Double.BYTES;

  private TuningCodec() {}

  static byte[] encode(Tuning tuning) {
    Tuning.Sums sums = tuning.sums();
    byte[] names =
        String.join(" ", sums.whenShort().name(), sums.whenLong().name()).getBytes(UTF_8);
    return ByteBuffer.allocate(NUMBER_BYTES + names.length)
        .put((byte) (tuning.sharedWindow() ? 1 : 0))
        .put((byte) (tuning.arrivalAware() ? 1 : 0))
        .putInt(tuning.maxBufferedBytes())
        .putInt(tuning.maxCombinedBytes())
        .putInt(sums.maxShortBytes())
        .putLong(tuning.link().latencyNanos())
        .putDouble(tuning.link().bytesPerSecond())
        .put(names)
        .array();
  }

  static Tuning decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    String[] names =
        new String(bytes, NUMBER_BYTES, bytes.length - NUMBER_BYTES, UTF_8).split(" ", -1);
    return new Tuning(
        in.get() != 0,
        in.get() != 0,
        in.getInt(),
        in.getInt(),
        new Tuning.Sums(Reduction.valueOf(names[0]), in.getInt(), Reduction.valueOf(names[1])),
        new Link(in.getLong(), in.getDouble()));
  }
}
