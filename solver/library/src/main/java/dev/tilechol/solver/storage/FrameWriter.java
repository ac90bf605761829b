package dev.tilechol.solver.storage;

import java.io.IOException;
import java.io.OutputStream;

/** Writes a file as a signature and checksummed frames. */
final class FrameWriter {
  private final OutputStream out;
  private long index;

  FrameWriter(Format format, OutputStream out) throws IOException {
    this.out = out;
    out.write(format.signature());
    writeInt(Format.VERSION);
  }

  void write(byte[] payload) throws IOException {
    writeInt(payload.length);
    out.write(payload);
    writeInt(Format.checksum(index++, payload));
  }

  private void writeInt(int value) throws IOException {
    out.write(Format.encode(Integer.BYTES, bytes -> bytes.putInt(value)));
  }
}
