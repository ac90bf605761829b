package dev.tilechol.tlr.tile;

import static dev.tilechol.tlr.simd.PackingKernels.BAND_GRAIN;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.simd.Simd;

/**
 * How one column is packed.
 *
 * @param bits those of each entry; 64 leaves the entries as they are
 * @param band the entries in each of its {@link dev.tilechol.tlr.simd.PackingKernels bands}
 * @param step the unit to which entries are rounded
 */
record PackedColumn(int rows, int bits, int band, double step) {
  /** More bands would waste fewer bits, about one an entry, but short ones are slow to unpack. */
  private static final int MOST_BANDS = 8;

  /** With more, the rounding of the arithmetic would count beside that to steps. */
  private static final int MOST_BITS = 46;

  /** The most that an entry changes, in steps. */
  private static final double WORST = 0.5 + 0x1p-6;

  /** The tightest packing that changes the column by a norm of at most {@code allowed}. */
  static PackedColumn of(Matrix column, double allowed) {
    int rows = column.rows();
    double greatest = Simd.PACKING.greatestMagnitude(rows, column.data(), column.index(0, 0));
    double steps = Math.ceil(greatest * WORST * Math.sqrt(rows) / allowed);
    if (!(steps < (double) (1L << (MOST_BITS - 1)))) {
      return new PackedColumn(rows, Long.SIZE, rows, 0);
    }
    int bits = 1 + Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, (long) steps));
    long mostSteps = (1L << (bits - 1)) - 1;
    double step = Math.max(Double.MIN_NORMAL, greatest / (double) mostSteps);
    PackedColumn best = inBands(1, rows, bits, step);
    for (int bands = 2; bands <= MOST_BANDS; bands++) {
      PackedColumn other = inBands(bands, rows, bits, step);
      best = other.words() < best.words() ? other : best;
    }
    return best;
  }

  private static PackedColumn inBands(int bands, int rows, int bits, double step) {
    return new PackedColumn(rows, bits, Math.ceilDiv(rows, bands * BAND_GRAIN) * BAND_GRAIN, step);
  }

  /** The most that the column changes, as a norm. */
  double error() {
    return WORST * step * Math.sqrt(rows);
  }

  int words() {
    return Math.ceilDiv(Math.ceilDiv(rows, band) * bits, Long.SIZE) * band;
  }

  /** Fills the words from {@code first} on, which must be clear. */
  void pack(Matrix column, Matrix words, int first) {
    if (bits == Long.SIZE) {
      words.rowRange(first, rows).assign(column);
    } else {
      Simd.PACKING.pack(
          rows,
          column.data(),
          column.index(0, 0),
          step,
          bits,
          band,
          words.data(),
          words.index(first, 0));
    }
  }

  void unpack(Matrix words, int first, Matrix column) {
    if (bits == Long.SIZE) {
      column.assign(words.rowRange(first, rows));
    } else {
      Simd.PACKING.unpack(
          rows,
          column.data(),
          column.index(0, 0),
          step,
          bits,
          band,
          words.data(),
          words.index(first, 0));
    }
  }
}
