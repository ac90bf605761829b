package dev.tilechol.inputs.table;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** GSLIB and Geo-EAS files: a title, the number of columns, a line for each name, and the rows. */
final class Gslib {
  private Gslib() {}

  /** The layout, if the top of a file has this form. */
  static Optional<TableLayout> layout(String top) {
    List<String> lines = top.lines().map(Names::strip).toList();
    // The sizes of a grid may follow the count.
    if (lines.size() < 4 || !lines.get(1).matches("[1-9]\\d{0,4}(?:\\s[-+.\\deE\\s]*+)?")) {
      return Optional.empty();
    }
    int count = Integer.parseInt(lines.get(1).split("\\s", -1)[0]);
    // Geo-EAS puts a name's unit further along its line.
    List<String> names =
        lines.stream().skip(2).limit(count).map(line -> line.split("\t|  ", 2)[0]).toList();
    String row =
        lines.stream().skip(2L + count).filter(line -> !line.isEmpty()).findFirst().orElse("");
    char separator = row.split(",", -1).length == count && count > 1 ? ',' : Records.BLANKS;
    String[] cells = row.split(separator == ',' ? "\\s*,\\s*" : "\\s+", -1);
    boolean fits =
        cells.length == count
            && Arrays.stream(cells).anyMatch(Spelling::isNumber)
            && names.stream()
                .noneMatch(
                    name -> Spelling.isMissing(name) || Spelling.isDatum(name.split("\\s", -1)[0]));
    return fits
        ? Optional.of(
            new TableLayout(
                separator, false, names, names, count, count + 3L, RowLabels.NONE, List.of()))
        : Optional.empty();
  }
}
