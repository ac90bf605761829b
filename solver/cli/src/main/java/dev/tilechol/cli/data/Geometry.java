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

  static final String LONLAT_USAGE =
      "--lonlat takes two columns, as in --lonlat lon,lat, or one column of points";

  private static final String LATITUDE = "(?is).*(latitud|(?<![a-z])y?lat(?![a-z])).*";
  private static final String LONGITUDE = "(?is).*(longitud|(?<![a-z])x?(lon|long|lng)(?![a-z])).*";

  /**
   * The chosen columns, or those that the header suggests if none is chosen.
   *
   * @param afterPoints whether the chosen ones are the axes of a column of points in another table
   */
  static Geometry of(Table table, ColumnChoice choice, boolean afterPoints) {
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
    // Observations in a column of points may go with sites in two columns.
    if (!named && afterPoints && choice.coordinates().size() == 2) {
      List<Column> pair =
          choice.lonLat() ? spherical(table) : pair(table.find("x"), table.find("y"));
      if (!pair.isEmpty()) {
        return new Geometry(pair, choice.lonLat());
      }
    }
    for (Column axis :
        choice.coordinates().stream()
            .flatMap(name -> table.axes(table.column(name)).stream())
            .toList()) {
      if (axes.contains(axis)) {
        throw BadInputException.inFile(
            table.name(), "column \"" + axis.name() + "\" is given twice as a coordinate");
      }
      axes.add(axis);
    }
    if (choice.lonLat()
        && (axes.size() < 2 || (axes.size() > 2 && choice.coordinates().size() > 1))) {
      throw BadInputException.of(LONLAT_USAGE);
    }
    return new Geometry(choice.lonLat() ? axes.subList(0, 2) : axes, choice.lonLat());
  }

  /** Whether the names say that the latitude was given first. */
  boolean isSwapped() {
    return lonLat && (isNamed(0, LATITUDE, LONGITUDE) || isNamed(1, LONGITUDE, LATITUDE));
  }

  private boolean isNamed(int axis, String as, String notAs) {
    // Parts the words of siteLat and LatDD.
    String name = axes.get(axis).name().replaceAll("(?<=[a-z])(?=[A-Z])", " ");
    return name.matches(as) && !name.matches(notAs);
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
