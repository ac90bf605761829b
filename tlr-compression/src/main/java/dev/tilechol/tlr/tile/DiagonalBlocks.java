package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Triangle;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A diagonal tile as a list of blocks, in the order in which its factorization finishes them: the
 * block columns of a triangle; or the first half, the block below it, and the second half. Their
 * shapes say how they fit together. Nothing is copied.
 */
public final class DiagonalBlocks {
  private DiagonalBlocks() {}

  public static List<Approximation> of(Diagonal tile) {
    List<Approximation> blocks = new ArrayList<>();
    switch (tile) {
      case Diagonal.Whole(Triangle l) -> {
        for (int p = 0; p < l.blockCount(); p++) {
          blocks.add(column(l.block(p)));
        }
      }
      case Diagonal.Halved(var first, var below, var second) -> {
        blocks.addAll(of(first));
        blocks.add(below);
        blocks.addAll(of(second));
      }
    }
    return blocks;
  }

  /** The block that stands for a block column of a triangle. */
  public static Approximation column(Matrix values) {
    return new Approximation(new Tile.Dense(values), 0);
  }

  /** The tile that {@link #of} took apart. */
  public static Diagonal join(List<Approximation> blocks) {
    return join(blocks.iterator(), Integer.MAX_VALUE);
  }

  private static Diagonal join(Iterator<Approximation> blocks, int size) {
    Diagonal tile = new Diagonal.Whole(Triangle.of(() -> values(blocks.next())));
    while (tile.size() < size && blocks.hasNext()) {
      Approximation below = blocks.next();
      tile = new Diagonal.Halved(tile, below, join(blocks, below.tile().rows()));
    }
    return tile;
  }

  private static Matrix values(Approximation column) {
    return ((Tile.Dense) column.tile()).values();
  }
}
