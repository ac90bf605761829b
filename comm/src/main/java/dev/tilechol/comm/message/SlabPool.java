package dev.tilechol.comm.message;

import dev.tilechol.comm.transport.PacketTransport;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Buffers for direct messages, from a few slabs that grow to a budget. Thread-safe.
 *
 * <p>Up to half of the budget may be <em>kept</em>, until other ranks ask for it. Nothing waits for
 * such buffers, since those ranks may be waiting for this one.
 */
final class SlabPool {
  private static final long FIRST_SLAB_BYTES = 2 << 20;

  private final PacketTransport transport;
  private final long budgetBytes;
  private final List<Slab> slabs = new ArrayList<>();
  private final Set<Long> keptAddresses = new HashSet<>();
  private long heldBytes;
  private long keptBytes;
  private int taken;

  SlabPool(PacketTransport transport, long budgetBytes) {
    this.transport = transport;
    this.budgetBytes = budgetBytes;
  }

  /** Returns null if the budget is spent. It goes beyond the budget if all others are kept. */
  synchronized @Nullable MemorySegment tryTake(long bytes) {
    for (Slab slab : slabs) {
      MemorySegment piece = slab.take(bytes);
      if (piece != null) {
        taken++;
        return piece;
      }
    }
    long needed = FirstFitAllocator.aligned(bytes);
    long unused = slabs.stream().filter(Slab::isUnused).mapToLong(Slab::byteSize).sum();
    if (taken > keptAddresses.size() && heldBytes - unused + needed > budgetBytes) {
      return null;
    }
    shrinkTo(budgetBytes - needed);
    return grow(bytes, Math.min(Math.max(heldBytes, FIRST_SLAB_BYTES), budgetBytes - heldBytes));
  }

  /** Goes beyond the budget if it must. */
  synchronized MemorySegment take(long bytes) {
    MemorySegment piece = tryTake(bytes);
    return piece != null ? piece : grow(bytes, Math.min(FIRST_SLAB_BYTES, budgetBytes));
  }

  /** Counts a buffer as kept until it is given back, unless too much is kept already. */
  synchronized boolean tryKeep(MemorySegment piece) {
    if (keptBytes + piece.byteSize() > budgetBytes / 2 || !keptAddresses.add(piece.address())) {
      return false;
    }
    keptBytes += piece.byteSize();
    return true;
  }

  /** Does nothing once the pool is freed: a channel may be closed after its job. */
  synchronized void giveBack(MemorySegment piece) {
    if (!piece.scope().isAlive()) {
      return;
    }
    taken--;
    if (keptAddresses.remove(piece.address())) {
      keptBytes -= piece.byteSize();
    }
    slabs.stream().filter(slab -> slab.holds(piece)).findFirst().orElseThrow().giveBack(piece);
    shrinkTo(budgetBytes);
  }

  synchronized long heldBytes() {
    return heldBytes;
  }

  synchronized void free() {
    slabs.forEach(Slab::free);
    slabs.clear();
  }

  private MemorySegment grow(long bytes, long preferredBytes) {
    var slab = new Slab(transport, Math.max(bytes, preferredBytes));
    slabs.add(slab);
    heldBytes += slab.byteSize();
    taken++;
    return Objects.requireNonNull(slab.take(bytes));
  }

  private void shrinkTo(long bytes) {
    for (Iterator<Slab> each = slabs.iterator(); each.hasNext() && heldBytes > bytes; ) {
      Slab slab = each.next();
      if (slab.isUnused()) {
        each.remove();
        heldBytes -= slab.byteSize();
        slab.free();
      }
    }
  }
}
