package dev.tilechol.cli.report;

import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.page.Heading;
import dev.tilechol.instrumentation.page.Page;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.solver.flat.TileRanks;
import dev.tilechol.solver.report.Bottlenecks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A diagnosed factorization, with the answer of the command that ran it. */
public record Report(Diagnosis diagnosis, String title, List<String> summary) {
  private static final String TITLE = "title";
  private static final String SUMMARY = "summary";

  private static final Map<String, String> GLOSSARY =
      Map.of(
          "merge", "join two tiles' skeletons into one tile of the next level",
          "eliminate", "eliminate all of a tile but its skeleton",
          "compress", "make and compress a tile",
          "accumulate", "sum up earlier columns",
          "share", "hand out a row of tiles",
          "trsm", "solve with a diagonal tile",
          "syrk", "update a diagonal tile",
          "potrf", "factor a diagonal tile",
          "downdate", "update a factored diagonal tile",
          "settle", "finish a diagonal tile");

  /** The report of a run that was read from a trace. */
  public static Report of(RecordedRun run) {
    return new Report(
        Bottlenecks.analyse(run),
        run.metadata().getOrDefault(TITLE, "tilechol"),
        run.metadata().getOrDefault(SUMMARY, "").lines().toList());
  }

  /** The run with its answer, so that its trace can give the same page. */
  public RecordedRun run() {
    Map<String, String> metadata = new HashMap<>(diagnosis.run().metadata());
    metadata.put(TITLE, title);
    metadata.put(SUMMARY, String.join("\n", summary));
    return new RecordedRun(diagnosis.run().recordings(), metadata);
  }

  /** The page of the run alone. */
  public Page page() {
    return page(Heading.of(title), List.of());
  }

  /** The page, with a command's own plots. */
  Page page(Heading heading, List<Plot> plots) {
    List<Plot> all = new ArrayList<>(plots);
    TileRanks.in(diagnosis.run().metadata()).map(Report::tileMap).ifPresent(all::add);
    return new Page(heading, summary, diagnosis, GLOSSARY, all);
  }

  private static Plot tileMap(TileRanks ranks) {
    int side = ranks.tiles();
    double[] values = new double[side * side];
    Arrays.fill(values, Double.NaN);
    for (int row = 0; row < side; row++) {
      for (int column = 0; column <= row; column++) {
        int tileRank = ranks.of(row, column);
        values[row * side + column] =
            tileRank == TileRanks.DENSE ? Double.POSITIVE_INFINITY : tileRank;
      }
    }
    return new Plot.Grid(
        "How well each tile of the factor compressed",
        "The colour is the number of columns that a tile keeps: pale tiles are cheap, dark ones"
            + " costly, and black ones are kept in full.",
        "tile column",
        "tile row",
        side,
        values);
  }
}
