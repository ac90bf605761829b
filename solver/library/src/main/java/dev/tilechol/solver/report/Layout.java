package dev.tilechol.solver.report;

import dev.tilechol.instrumentation.recording.RecordedRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the options of a flat factorization can set, beside its accuracy. */
public record Layout(int tileSize, int processRows, int processColumns, int lookahead) {
  /** The time changes little within a factor of two of the best tile size. */
  private static final double FAR_TILE_SIZE = 2.5;

  /** A lookahead up to this much longer costs little work. */
  private static final int FAR_LOOKAHEAD = 4;

  /** Empty for a nested or a simulated run. */
  static Optional<Layout> of(RecordedRun run) {
    int[] values =
        Stream.of("tile_size", "process_rows", "process_columns", "lookahead")
            .map(key -> run.metadata().getOrDefault(key, ""))
            .filter(text -> text.matches("\\d{1,9}"))
            .mapToInt(Integer::parseInt)
            .toArray();
    return values.length < 4
        ? Optional.empty()
        : Optional.of(new Layout(values[0], values[1], values[2], values[3]));
  }

  /** Whether the difference could cost a fifth of the time. */
  boolean isFarFrom(Layout usual) {
    return Math.max(tileSize, usual.tileSize) > FAR_TILE_SIZE * Math.min(tileSize, usual.tileSize)
        || processColumns != usual.processColumns
        || lookahead < usual.lookahead
        || lookahead > usual.lookahead + FAR_LOOKAHEAD;
  }

  /** The options that turn this layout into the other. */
  List<String> optionsFor(Layout other) {
    List<String> options = new ArrayList<>();
    if (tileSize != other.tileSize) {
      options.addAll(List.of("--tile-size", String.valueOf(other.tileSize)));
    }
    if (processColumns != other.processColumns) {
      options.addAll(List.of("--process-grid", other.grid()));
    }
    if (lookahead != other.lookahead) {
      options.addAll(List.of("--lookahead", String.valueOf(other.lookahead)));
    }
    return options;
  }

  String grid() {
    return processRows + "x" + processColumns;
  }
}
