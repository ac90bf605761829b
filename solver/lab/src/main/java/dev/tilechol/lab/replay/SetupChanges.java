package dev.tilechol.lab.replay;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.api.Multicast;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is to differ from a traced run. What is null stays as it was.
 *
 * @param perturbations replace those of the traced run, unless there are none
 * @param methods those to switch, and whether each is to be on
 * @param network the simulated links, where no other is planted
 */
public record SetupChanges(
    @Nullable Integer threads,
    @Nullable Integer ranks,
    @Nullable Grid processGrid,
    @Nullable Integer lookahead,
    @Nullable Multicast multicast,
    List<String> perturbations,
    Map<Method, Boolean> methods,
    CostModel network) {
  /** Each simulated rank goes through the whole graph once, and keeps a count for every other. */
  static final int LIMIT = 4096;

  /** The rows and columns of a process grid. */
  public record Grid(int rows, int columns) {}

  int threadsOr(int traced) {
    return within("threads", Objects.requireNonNullElse(threads, traced));
  }

  int ranksOr(int traced) {
    return within("ranks", Objects.requireNonNullElse(ranks, traced));
  }

  private static int within(String parameter, int value) {
    if (value < 1 || value > LIMIT) {
      throw BadInputException.inParameter(
          parameter, "must be from 1 to " + LIMIT + ", not " + value);
    }
    return value;
  }
}
