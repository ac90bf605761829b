package dev.tilechol.solver.cli.options;

import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.cli.frame.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that lay points on a regular grid. */
public final class GridOptions {
  @Option(
      names = "--grid",
      paramLabel = "N",
      description = "The first N points of a regular grid in the unit interval, square or cube.")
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
    if (size == null) {
      throw new UsageException("the number of points is missing: give it with --grid.");
    }
    return pointsOr(size);
  }

  /** The points of {@code --grid}, or so many points if it was not given. */
  public Points pointsOr(int defaultSize) {
    return Points.grid(size == null ? defaultSize : size, dimensions == null ? 2 : dimensions);
  }
}
