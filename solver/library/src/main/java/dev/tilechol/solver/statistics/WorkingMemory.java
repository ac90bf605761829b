package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Engine;

/**
 * The heap that statistics take in each process, beside a factor.
 *
 * @param what what takes it, as a message names that
 */
public record WorkingMemory(long bytes, String what) {
  /** A column exists as given, in the factor's order, as a product, and once more on the way. */
  private static final int COPIES = 4;

  /** A site's coordinates, order, noise and results, with their copies. */
  private static final int BYTES_PER_SITE = 200;

  /** How many products of sites and trend columns a prediction may always hold. */
  private static final int BATCH_NUMBERS = 1 << 21;

  /** The columns of a trend. */
  public static WorkingMemory forTrend(int rows, int columns) {
    return new WorkingMemory(
        doubles((double) rows * columns), "a trend of " + count(columns, "column"));
  }

  /** Sites that have no results yet. */
  public static WorkingMemory forSites(long sites) {
    return new WorkingMemory(BYTES_PER_SITE * sites, count(sites, "site"));
  }

  /** Kriging at sites, given so many observations and trend columns. */
  public static WorkingMemory forPrediction(int rows, int columns, int sites) {
    long batch = doubles((double) Math.min(sites, sitesAtOnce(rows, columns)) * (columns + 1));
    return new WorkingMemory(forSites(sites).bytes + batch, forSites(sites).what);
  }

  /** Draws at points, which include any observations. */
  public static WorkingMemory forDraws(int points, int draws) {
    return new WorkingMemory(
        doubles((double) points * draws), count(draws, "draw") + " at " + count(points, "point"));
  }

  /** A batch costs a pass over all the rows, so it is never smaller than they are. */
  static int sitesAtOnce(int rows, int columns) {
    return Math.max(rows, BATCH_NUMBERS / (columns + 1));
  }

  /** This and another need at once, named after the larger. */
  public WorkingMemory plus(WorkingMemory other) {
    return new WorkingMemory(
        (long) ((double) bytes + (double) other.bytes), bytes >= other.bytes ? what : other.what);
  }

  /** Refuses what would fill the heap on its own. */
  public void require() {
    require(bytes, Runtime.getRuntime().maxMemory());
  }

  /** Refuses what does not fit beside the matrix's factor, which it estimates if this is large. */
  public void requireBeside(Solver solver, SymmetricMatrix matrix) {
    require();
    // An estimate is collective, and heaps may differ, so process 0 decides.
    boolean large = bytes > Runtime.getRuntime().maxMemory() / 4;
    if (Engine.of(solver).broadcast(new byte[] {(byte) (large ? 1 : 0)})[0] == 1) {
      Estimate factor = solver.estimate(matrix);
      require(bytes + factor.memoryBytes(), factor.availableBytes());
    }
  }

  private void require(long needed, long heap) {
    if (needed > heap) {
      throw new LimitException(
          LimitException.Resource.MEMORY,
          needed,
          heap,
          "not enough memory: with %s, the work needs %s in each process, which has %s. Give it more memory, or ask for less at a time."
              .formatted(what, Figures.bytes((double) needed), Figures.bytes((double) heap)));
    }
  }

  private static long doubles(double count) {
    return (long) (COPIES * Double.BYTES * count);
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
