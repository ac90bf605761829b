package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Unpacks gzip, and stops at a stream that expands far beyond what real data do. */
final class Gunzip extends GZIPInputStream {
  private final String name;
  private long packedBytes;
  private long unpackedBytes;

  Gunzip(String name, InputStream packed) throws IOException {
    super(packed, 1 << 14);
    this.name = name;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    packedBytes += len;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = super.read(bytes, offset, length);
    unpackedBytes += Math.max(count, 0);
    long allowed = Math.max(InputLimits.GZIP_FREE_BYTES, InputLimits.GZIP_RATIO * packedBytes);
    if (unpackedBytes > allowed) {
      throw new LimitException(
          Resource.INPUT_SIZE,
          unpackedBytes,
          allowed,
          name
              + ": it unpacks to more than "
              + InputLimits.GZIP_RATIO
              + " times its size, which is past the limit for gzip. If it is sound, unpack it first.");
    }
    return count;
  }
}
