package dev.tilechol.cli.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Reads one more column of a dataset's table as labels, whatever its cells look like. */
public final class LabelColumn {
  private LabelColumn() {}

  /** A label for each complete row, which is empty where the cell is missing. */
  public static String[] of(Dataset rows, String name, Consumer<String> warn) {
    List<String> warnings = new ArrayList<>();
    String[] labels =
        new ColumnReader(rows.table(), rows.rules(), warnings)
            .labels(rows.table().column(name), null, true);
    warnings.forEach(warn);
    return Arrays.stream(rows.tableRows()).mapToObj(row -> labels[row]).toArray(String[]::new);
  }
}
