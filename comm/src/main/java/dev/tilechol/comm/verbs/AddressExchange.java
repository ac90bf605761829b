package dev.tilechol.comm.verbs;

import java.util.List;

/** How ranks talk before verbs connects them. */
public interface AddressExchange {
  /** Waits for every rank's bytes, and returns them by rank. */
  List<byte[]> allGather(byte[] own) throws InterruptedException;
}
