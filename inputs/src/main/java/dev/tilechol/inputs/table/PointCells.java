package dev.tilechol.inputs.table;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cells that hold a point: POINT (x y) in well-known text, or c(x, y) as R's sf writes it. */
final class PointCells {
  private static final Pattern POINT =
      Pattern.compile(
          "(?i)(?:SRID=\\d++;)?POINT *+(?<kind>ZM|Z|M)? *+(?:\\((?<axes>[^(),]*+)\\)|EMPTY)"
              + "|c\\((?<vector>[^()]*+)\\)");

  private PointCells() {}

  static boolean isPoint(String cell) {
    return (cell.endsWith(")") || cell.endsWith("Y")) && POINT.matcher(Names.fold(cell)).matches();
  }

  /** The text of a point's coordinates, without its measure; none if it is empty. */
  static List<String> coordinates(String point) {
    Matcher match = POINT.matcher(Names.fold(point));
    if (!match.matches() || (match.group("axes") == null && match.group("vector") == null)) {
      return List.of();
    }
    String inside = match.group(match.group("axes") == null ? "vector" : "axes");
    List<String> all = List.of(inside.strip().split("[, ]++", -1));
    return all.subList(0, Math.min(all.size(), "M".equalsIgnoreCase(match.group("kind")) ? 2 : 3));
  }

  /** One coordinate of each point in a column. */
  static Cells axis(Column points, int size, int axis) {
    var cells = new Cells();
    for (int row = 0; row < size; row++) {
      if (!points.isMissing(row) && !isPoint(points.text(row))) {
        throw points.refusal(row, "expected a point such as POINT (5.76 50.99)");
      }
      List<String> point = coordinates(points.text(row));
      if (!point.isEmpty() && point.size() <= axis) {
        throw points.refusal(row, "expected a point with " + (axis + 1) + " coordinates");
      }
      cells.add(point.isEmpty() ? "" : point.get(axis));
    }
    return cells;
  }
}
