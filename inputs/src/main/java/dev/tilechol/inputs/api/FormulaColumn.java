package dev.tilechol.inputs.api;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A column of a factor. A longitude and a latitude count as one, with chordal distances in km.
 *
 * @param names one, or those of the longitude and the latitude
 */
public record FormulaColumn(List<String> names, boolean lonLat) {
  /** Copies the names. */
  public FormulaColumn {
    names = List.copyOf(names);
    if (names.isEmpty() || names.size() > (lonLat ? 2 : 1)) {
      throw BadInputException.of("lonlat takes two columns, as in lonlat(lon,lat)");
    }
  }

  /** As a formula writes it. */
  @Override
  public String toString() {
    String list = names.stream().map(FormulaScanner::quoted).collect(Collectors.joining(","));
    return lonLat ? "lonlat(" + list + ")" : list;
  }
}
