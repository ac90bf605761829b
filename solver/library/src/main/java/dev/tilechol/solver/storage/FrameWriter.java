package dev.tilechol.solver.storage;

import java.io.IOException;
import java.io.OutputStream;

/** Writes a file as a signature and checksummed frames. */
public final class FrameWriter {
  private final OutputStream out;
  private long index;

  public FrameWriter(FileFormat format, OutputStream out) throws IOException {
    this.out = out;
    out.write(format.signature());
    writeInt(FileFormat.VERSION);
  }

  public void write(byte[] payload) throws IOException {
    writeInt(payload.length);
    out.write(payload);
    writeInt(FileFormat.checksum(index++, payload));
  }

  private void writeInt(int value) throws IOException {
    out.write(FileFormat.encode(Integer.BYTES, bytes -> bytes.putInt(value)));
  }
}
