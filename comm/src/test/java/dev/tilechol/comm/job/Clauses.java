package dev.tilechol.comm.job;

import dev.tilechol.comm.endpoint.Endpoint;
import java.util.stream.IntStream;

/** What the clauses of the {@link Contract} share. */
final class Clauses {
  private Clauses() {}

  static void check(boolean holds, String expected) {
    if (!holds) {
      throw new AssertionError("expected " + expected);
    }
  }

  static int[] peers(Endpoint endpoint) {
    return IntStream.range(0, endpoint.size()).filter(rank -> rank != endpoint.rank()).toArray();
  }

  static byte[] pattern(int source, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) (source + length + i + (i >> 8) + (i >> 16) + (i >> 23));
    }
    return bytes;
  }
}
