package dev.tilechol.solver.engine;

import dev.tilechol.instrumentation.api.Progress;
import dev.tilechol.solver.api.Multicast;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A solver's options as they were given: what is empty or null is left to the solver. */
public record Settings(
    OptionalDouble tolerance,
    OptionalInt tileSize,
    OptionalInt threads,
    OptionalInt lookahead,
    @Nullable Grid grid,
    Multicast multicast,
    @Nullable Path checkpoint,
    long seed,
    boolean trace,
    List<String> perturbations,
    @Nullable Consumer<Progress> progress,
    Consumer<String> warnings) {

  /** The sides of the process grid. */
  public record Grid(int rows, int columns) {}
}
