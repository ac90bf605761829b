package dev.tilechol.cli.data;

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
    @Nullable String noise) {

  /** Copies the lists. */
  public ColumnChoice {
    coordinates = List.copyOf(coordinates);
    covariates = List.copyOf(covariates);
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
