package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.endpoint.Traffic;

/** Counts what a rank posts. Thread-safe. */
final class TrafficCounter {
  private long bytes;
  private long immediate;
  private long buffered;
  private long direct;
  private long shared;
  private long sharedBytes;

  synchronized void sent(Protocol protocol, int length) {
    bytes += length;
    switch (protocol) {
      case IMMEDIATE -> immediate++;
      case BUFFERED -> buffered++;
      case DIRECT -> direct++;
    }
  }

  synchronized void shared(long headBytes, int bodyBytes) {
    bytes += headBytes + bodyBytes;
    shared++;
    sharedBytes += bodyBytes;
  }

  synchronized Traffic traffic() {
    return new Traffic(bytes, immediate, buffered, direct, shared, sharedBytes);
  }
}
