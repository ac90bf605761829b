package dev.tilechol.tlr.block;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/**
 * Arrays for blocks that live too long for the young generation, and are too many for the old one.
 * Safe for many threads.
 */
@SuppressWarnings({"ReferenceEquality", "UndefinedEquals"}) // Arrays count by their identity.
public final class ArrayPool {
  /** Beyond this many spare doubles, the collector gets the longest unused. */
  private static final long MOST_SPARE = 1 << 23;

  private final TreeMap<Integer, ArrayDeque<double[]>> spare = new TreeMap<>();
  private final SequencedSet<double[]> byAge = new LinkedHashSet<>();
  private final LongConsumer growth;
  private long spareDoubles;

  /** The listener is told of each change in the bytes that are in use. */
  public ArrayPool(LongConsumer growth) {
    this.growth = growth;
  }

  /** An array of this length or somewhat more, with any contents. */
  public double[] take(int length) {
    double[] array = find(length);
    growth.accept((long) Double.BYTES * array.length);
    return array;
  }

  private double[] find(int length) {
    synchronized (this) {
      Map.Entry<Integer, ArrayDeque<double[]>> fit = spare.ceilingEntry(length);
      if (fit != null && fit.getKey() <= length + length / 2) {
        return remove(fit.getValue().getFirst());
      }
    }
    int step = Math.max(8, Integer.highestOneBit(length) / 8);
    return new double[Math.ceilDiv(length, step) * step];
  }

  /** Ends the use of an array. It serves again only if nobody can read it any more. */
  public synchronized void give(double[] array, boolean reusable) {
    growth.accept((long) -Double.BYTES * array.length);
    if (reusable) {
      spare.computeIfAbsent(array.length, _ -> new ArrayDeque<>()).addFirst(array);
      byAge.add(array);
      spareDoubles += array.length;
    }
    while (spareDoubles > MOST_SPARE) {
      remove(byAge.getFirst());
    }
  }

  /** Takes out the newest or the oldest array of its length. */
  private double[] remove(double[] array) {
    ArrayDeque<double[]> alike = Objects.requireNonNull(spare.get(array.length));
    if (alike.getFirst() == array) {
      alike.removeFirst();
    } else {
      alike.removeLast();
    }
    if (alike.isEmpty()) {
      spare.remove(array.length);
    }
    byAge.remove(array);
    spareDoubles -= array.length;
    return array;
  }
}
