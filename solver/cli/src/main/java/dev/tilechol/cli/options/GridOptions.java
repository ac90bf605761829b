package dev.tilechol.cli.options;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.Points;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that lay points on a regular grid. */
public final class GridOptions {
  /** As given, in units of the range, and in the order of the tiles. */
  private static final int COORDINATE_COPIES = 3;

  @Option(
      names = "--grid",
      paramLabel = "N",
      description =
          "The first N points of a regular grid in the unit interval, square or cube; with simulate --data, over the data's extent.")
  private @Nullable Integer size;

  @Option(
      names = "--dimensions",
      paramLabel = "D",
      description = "Dimensions of the grid: 1, 2 (default) or 3.")
  private @Nullable Integer dimensions;

  /** Whether there is a {@code --grid}. */
  public boolean given() {
    return size != null;
  }

  /** The points of {@code --grid}. */
  public Points points() {
    return pointsIn(2);
  }

  /** The same, in so many dimensions unless {@code --dimensions} is given. */
  public Points pointsIn(int usualDimensions) {
    if (size == null) {
      throw new UsageException("the number of points is missing: give it with --grid.");
    }
    return grid(size, dimensions == null ? usualDimensions : dimensions);
  }

  /** The points of {@code --grid}, or so many points if it was not given. */
  public Points pointsOr(int defaultSize) {
    return grid(size == null ? defaultSize : size, dimensions == null ? 2 : dimensions);
  }

  /** The points of a grid, unless their coordinates alone would fill the heap. */
  public static Points grid(int size, int dimensions) {
    long needed = (long) COORDINATE_COPIES * Double.BYTES * Math.clamp(dimensions, 1, 3) * size;
    long heap = Runtime.getRuntime().maxMemory();
    if (needed > heap) {
      throw new LimitException(
          LimitException.Resource.MEMORY,
          needed,
          heap,
          "the coordinates of so many points alone need "
              + Formatting.bytes(needed)
              + " of memory, and the heap holds "
              + Formatting.bytes(heap)
              + ". Give a smaller --grid or a larger --memory.");
    }
    return Points.grid(size, dimensions);
  }
}
