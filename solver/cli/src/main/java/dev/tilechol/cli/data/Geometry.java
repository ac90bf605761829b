package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.table.Column;
import dev.tilechol.inputs.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The coordinate columns of a table, and whether they are a longitude and a latitude. */
record Geometry(List<Column> axes, boolean lonLat) {
  /** The names by which a header says what its coordinates are. */
  static final List<String> USUAL_NAMES =
      List.of("x", "y", "lon", "longitude", "long", "lat", "latitude");

  /** The chosen columns, or those that the header suggests if none is chosen. */
  static Geometry of(Table table, ColumnChoice choice) {
    if (choice.coordinates().isEmpty()) {
      return usual(table);
    }
    var axes = new ArrayList<Column>();
    boolean named = true;
    for (String name : choice.coordinates()) {
      named &= table.find(name).isPresent();
    }
    // The observations may say longitude where the sites say lon.
    List<Column> spherical = choice.lonLat() && !named ? spherical(table) : List.of();
    if (!spherical.isEmpty()
        && choice.coordinates().getFirst().matches("(?i)lon(g|gitude)?")
        && choice.coordinates().getLast().matches("(?i)lat(itude)?")) {
      return new Geometry(spherical, true);
    }
    for (String name : choice.coordinates()) {
      Column axis = table.column(name);
      if (axes.contains(axis)) {
        throw BadInputException.inFile(
            table.name(), "column \"" + axis.name() + "\" is given twice as a coordinate");
      }
      axes.add(axis);
    }
    return new Geometry(axes, choice.lonLat());
  }

  List<String> names() {
    var names = new ArrayList<String>();
    for (Column axis : axes) {
      names.add(axis.name());
    }
    return names;
  }

  /** The option that makes this choice. */
  String option() {
    return (lonLat ? "--lonlat " : "--coords ") + String.join(",", names());
  }

  private static Geometry usual(Table table) {
    var sphere = new Geometry(spherical(table), true);
    var plane = new Geometry(pair(table.find("x"), table.find("y")), false);
    if (sphere.axes.isEmpty() != plane.axes.isEmpty()) {
      return sphere.axes.isEmpty() ? plane : sphere;
    }
    String question =
        sphere.axes.isEmpty()
            ? "which columns are the coordinates? Give --coords A,B or --lonlat LON,LAT. "
            : "it has two pairs of coordinates. Give "
                + plane.option()
                + " or "
                + sphere.option()
                + ". ";
    throw BadInputException.inFile(table.name(), question + table.describeColumns());
  }

  private static List<Column> spherical(Table table) {
    return pair(first(table, "lon", "longitude", "long"), first(table, "lat", "latitude"));
  }

  private static Optional<Column> first(Table table, String... names) {
    for (String name : names) {
      Optional<Column> column = table.find(name);
      if (column.isPresent()) {
        return column;
      }
    }
    return Optional.empty();
  }

  private static List<Column> pair(Optional<Column> first, Optional<Column> second) {
    return first.isPresent() && second.isPresent() ? List.of(first.get(), second.get()) : List.of();
  }
}
