package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.FormulaColumns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a table play which part, each by name or by number.
 *
 * @param coordinates none if the header is to decide
 * @param lonLat whether the coordinates are a longitude and a latitude
 */
public record ColumnChoice(
    List<String> coordinates,
    boolean lonLat,
    @Nullable String time,
    @Nullable String value,
    List<String> covariates,
    @Nullable String noise,
    FormulaColumns formula) {

  /** Copies the lists. */
  public ColumnChoice {
    coordinates = List.copyOf(coordinates);
    covariates = List.copyOf(covariates);
  }

  /** A choice for a kernel. */
  public ColumnChoice(
      List<String> coordinates,
      boolean lonLat,
      @Nullable String time,
      @Nullable String value,
      List<String> covariates,
      @Nullable String noise) {
    this(coordinates, lonLat, time, value, covariates, noise, FormulaColumns.NONE);
  }

  /** This choice with the columns that a covariance names. Other coordinates are refused. */
  public ColumnChoice forCovariance(Covariance covariance) {
    var named = FormulaColumns.of(covariance);
    if (named.axes().isEmpty()) {
      return new ColumnChoice(coordinates, lonLat, time, value, covariates, noise, named);
    }
    boolean agrees =
        coordinates.isEmpty() || (coordinates.equals(named.axes()) && lonLat == named.lonLat());
    if (!agrees || time != null) {
      throw BadInputException.of(
          "the formula of the covariance names its own columns. Leave out "
              + (agrees ? "--time" : lonLat ? "--lonlat" : "--coords"));
    }
    return new ColumnChoice(named.axes(), named.lonLat(), null, value, covariates, noise, named);
  }

  /** This choice without coordinates and time. */
  public ColumnChoice withoutPlace() {
    return new ColumnChoice(List.of(), false, null, value, covariates, noise);
  }

  /** This choice without a value and covariates. */
  public ColumnChoice withoutObservations() {
    return new ColumnChoice(coordinates, lonLat, time, null, List.of(), noise, formula);
  }

  /** This choice, with what it leaves open taken from another. */
  public ColumnChoice orElse(ColumnChoice other) {
    ColumnChoice geometry = coordinates.isEmpty() ? other : this;
    return new ColumnChoice(
        geometry.coordinates,
        geometry.lonLat,
        time == null ? other.time : time,
        value == null ? other.value : value,
        covariates.isEmpty() ? other.covariates : covariates,
        noise == null ? other.noise : noise);
  }
}
