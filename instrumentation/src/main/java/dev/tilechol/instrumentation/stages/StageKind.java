package dev.tilechol.instrumentation.stages;

import java.util.Locale;

/** The kinds of work that a command's time is divided among, in their usual order. */
public enum StageKind {
  /** Parsing options, loading classes and joining the other ranks. */
  STARTING,
  /** Reading and checking the inputs. */
  READING,
  /** Putting the points in order, and choosing the tiles. */
  ORDERING,
  /** Predicting memory and time, to refuse what would not fit. */
  ESTIMATING,
  /** A fit's search in Vecchia's approximation. */
  APPROXIMATING,
  FACTORING,
  /** Measuring a factor's error. */
  CHECKING,
  /** Solves and products with a factor, as for a likelihood or for draws. */
  SOLVING,
  KRIGING,
  WRITING,
  /** Finding out what a badly set run should try. */
  ADVISING,
  OTHER;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
