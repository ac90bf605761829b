package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.FormulaColumn;
import dev.tilechol.inputs.table.Table;
import java.util.List;

/** Catches longitudes and latitudes that are swapped, impossible, or taken for a plane. */
record GlobeChecks(Table table, ColumnChoice choice, Geometry geometry) {
  void refuseSwappedNames() {
    List<String> names = geometry.names();
    if (geometry.isSwapped()) {
      throw BadInputException.inFile(
          table.name(),
          ("by their names, the columns of "
                  + asLonLat(names)
                  + " are swapped: the longitude comes first.")
              + (" Give " + asLonLat(names.reversed()))
              + ", or --as-is if the names mislead.");
    }
  }

  void refuseImpossibleLatitudes(double[][] axes) {
    for (int row = 0; geometry.lonLat() && row < table.size(); row++) {
      double size = Math.abs(axes[1][row]);
      if (size > 90) {
        String hint =
            size <= 360
                ? "Are lon and lat swapped?"
                : FillCodes.isCode(size)
                    ? "If that marks a missing value, name it with --missing."
                    : "Are lon and lat swapped, or projected? For projected ones use --coords.";
        throw geometry.axes().get(1).refusal(row, "a latitude lies between -90 and 90. " + hint);
      }
    }
  }

  /** Refuses them under the default columns, and warns under columns that were named. */
  void checkForDegrees(double[][] axes, List<String> warnings) {
    if (axes.length != 2 || geometry.lonLat()) {
      return;
    }
    for (int lon = 0; lon < 2; lon++) {
      if (Positions.spanTheGlobe(axes[lon], axes[1 - lon])) {
        String advice =
            "the coordinates look like degrees that span the globe. For distances on the sphere, give "
                + asLonLat(lon == 0 ? geometry.names() : geometry.names().reversed());
        if (choice.coordinates().isEmpty()) {
          throw BadInputException.inFile(
              table.name(), advice + "; for a plane, " + geometry.option() + " or --as-is.");
        }
        warnings.add(table.name() + ": took a plane as asked, though " + advice + ".");
      }
    }
  }

  /** How the user says that two columns are a longitude and a latitude. */
  private String asLonLat(List<String> names) {
    return choice.formula().axes().isEmpty()
        ? "--lonlat " + String.join(",", names)
        : new FormulaColumn(names, true).toString();
  }
}
