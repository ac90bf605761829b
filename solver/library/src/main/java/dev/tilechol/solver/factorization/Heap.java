package dev.tilechol.solver.factorization;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.dense.Triangle;
import java.nio.file.Path;
import java.util.Arrays;

/** The heap of this process, and the failures of work that does not fit in it. */
public final class Heap {
  /** What the JVM and the solver take before any work. */
  public static final long BASE_BYTES = 16L << 20;

  /** The collector thrashes once live data pass this share of the heap. */
  public static final double USABLE_SHARE = 0.9;

  private static final String ADVICE =
      " Give it more memory, spread it over more hosts, or ask for less accuracy.";

  private Heap() {}

  /** The least heap of any process, since all must come to the same decisions; collective. */
  public static long leastOf(Ranks ranks) {
    return Arrays.stream(ranks.exchange(bytes())).min().orElseThrow();
  }

  /** Whether this process can keep so many bytes alive. */
  public static boolean holds(long liveBytes) {
    return (double) (liveBytes + BASE_BYTES) <= USABLE_SHARE * (double) bytes();
  }

  /** Refuses a saved factor whose share on this process is larger than the heap. */
  public static void requireRoomFor(Path file, Ranks ranks) {
    double share = (double) file.toFile().length() * ranks.localCount() / ranks.count();
    long needed = (long) ((share + BASE_BYTES) / USABLE_SHARE);
    if (needed > bytes()) {
      throw ranks.endOthers(shortage("loading " + file + " needs about", needed, bytes()));
    }
  }

  /** The failure of a matrix that exhausted the heap before its factor could be estimated. */
  public static LimitException exhaustedBy(int rows, Ranks ranks) {
    long least = (long) Double.BYTES * Triangle.WIDTH * rows * ranks.localCount() / ranks.count();
    return least > bytes()
        ? shortage("factoring " + rows + " rows needs many times", least, bytes())
        : exhausted();
  }

  /** The failure of work whose need is unknown. */
  public static LimitException exhausted() {
    String has = Figures.bytes((double) bytes());
    return new LimitException(
        LimitException.Resource.MEMORY,
        LimitException.UNKNOWN,
        bytes(),
        "not enough memory: the work needs more than the "
            + has
            + " that each process has."
            + ADVICE);
  }

  /** The failure of work whose need is known; {@code what} leads up to that figure. */
  public static LimitException shortage(String what, long needed, long available) {
    String needs = what + " " + Figures.bytes((double) needed) + " in each process";
    String has = ", which has " + Figures.bytes((double) available) + ".";
    return new LimitException(
        LimitException.Resource.MEMORY,
        needed,
        available,
        "not enough memory: " + needs + has + ADVICE);
  }

  private static long bytes() {
    return Runtime.getRuntime().maxMemory();
  }
}
