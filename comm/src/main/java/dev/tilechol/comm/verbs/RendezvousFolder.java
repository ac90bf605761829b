package dev.tilechol.comm.verbs;

import dev.tilechol.comm.endpoint.JobFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An exchange through owner-only files in a shared folder.
 *
 * <p>Each rank draws a random number, and keeps in its file the number that it last saw in each
 * other rank's. A file is believed only when it holds the reader's own number, which nothing left
 * by an earlier run can.
 *
 * <p>NFS remembers for up to a minute that a name was missing, but asks the server anew when a
 * folder is opened. So each poll lists the folder, and looks up only the names that it lists.
 */
public final class RendezvousFolder implements AddressExchange, AutoCloseable {
  private static final int VERSION = 1;
  private static final Duration POLL = Duration.ofMillis(20);

  private final Path folder;
  private final int rank;
  private final int size;
  private final Duration limit;
  private int rounds;

  public RendezvousFolder(Path folder, int rank, int size, Duration limit) {
    this.folder = folder;
    this.rank = rank;
    this.size = size;
    this.limit = limit;
  }

  @Override
  public List<byte[]> allGather(byte[] own) throws InterruptedException {
    rounds++;
    long start = System.nanoTime();
    long[] numbers = new long[size];
    numbers[rank] = new SecureRandom().nextLong() | 1;
    Map<Integer, byte[]> believed = new TreeMap<>(Map.of(rank, own));
    try {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      write(numbers, own);
      while (true) {
        long[] before = numbers.clone();
        Set<Path> listed = list();
        for (int peer = 0; peer < size; peer++) {
          if (!believed.containsKey(peer) && listed.contains(file(rounds, peer))) {
            read(peer, numbers, believed);
          }
        }
        if (!Arrays.equals(numbers, before)) {
          write(numbers, own);
        }
        if (believed.size() == size) {
          return new ArrayList<>(believed.values());
        }
        if (System.nanoTime() - start > limit.toNanos()) {
          throw absent(believed);
        }
        Thread.sleep(POLL);
      }
    } catch (IOException e) {
      throw JobFailure.inTransport(
          rank, "rank " + rank + " cannot use the rendezvous folder " + folder + ": " + e);
    }
  }

  /** Removes this rank's files. Call it once the others are known to have read them. */
  @Override
  public void close() {
    for (int round = 1; round <= rounds; round++) {
      try {
        Files.deleteIfExists(file(round, rank));
      } catch (IOException _) {
        // A file that stays behind misleads no later run.
      }
    }
  }

  private Set<Path> list() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.collect(Collectors.toSet());
    } catch (UncheckedIOException e) {
      throw new IOException(e);
    }
  }

  private void write(long[] numbers, byte[] own) throws IOException {
    ByteBuffer out = ByteBuffer.allocate(headerBytes() + own.length).putInt(VERSION).putInt(size);
    Arrays.stream(numbers).forEach(out::putLong);
    Path draft = Files.write(Files.createTempFile(folder, ".tilechol-", ""), out.put(own).array());
    Files.move(draft, file(rounds, rank), StandardCopyOption.ATOMIC_MOVE);
  }

  private void read(int peer, long[] numbers, Map<Integer, byte[]> believed) throws IOException {
    Path file = file(rounds, peer);
    ByteBuffer in;
    try {
      if (!Files.getOwner(file).equals(Files.getOwner(file(rounds, rank)))) {
        return;
      }
      in = ByteBuffer.wrap(Files.readAllBytes(file));
    } catch (IOException _) {
      // Replaced during the read, which NFS reports as an error.
      return;
    }
    if (in.remaining() < headerBytes() || in.getInt() != VERSION || in.getInt() != size) {
      return;
    }
    LongBuffer theirs = in.asLongBuffer();
    numbers[peer] = theirs.get(peer);
    if (theirs.get(rank) == numbers[rank]) {
      believed.put(peer, Arrays.copyOfRange(in.array(), headerBytes(), in.limit()));
    }
  }

  private JobFailure absent(Map<Integer, byte[]> believed) {
    int missing =
        IntStream.range(0, size).filter(p -> !believed.containsKey(p)).findFirst().orElseThrow();
    return JobFailure.inTransport(
        missing,
        "rank %s of %s did not come to %s within %s s. Every rank must see that folder and give the same size; if they are only slow to start, raise the peer timeout."
            .formatted(missing, size, folder, limit.toSeconds()));
  }

  private int headerBytes() {
    return 2 * Integer.BYTES + size * Long.BYTES;
  }

  private Path file(int round, int owner) {
    return folder.resolve("tilechol-rank-" + owner + "." + round);
  }
}
