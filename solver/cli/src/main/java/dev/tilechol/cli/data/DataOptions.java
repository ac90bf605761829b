package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a table of points and its columns. */
public final class DataOptions {
  @Option(
      names = "--data",
      paramLabel = "FILE",
      description = "A table of points, plain or gzipped; - is standard input.")
  private @Nullable Path file;

  @Option(
      names = "--coords",
      paramLabel = "A,B,...",
      description = "Coordinate columns, by name or number. Default: x and y.")
  private @Nullable String coordinates;

  @Option(
      names = "--lonlat",
      paramLabel = "LON,LAT",
      description = "Columns in degrees; distances are then in km. Default: lon and lat.")
  private @Nullable String lonLat;

  @Option(names = "--time", paramLabel = "COLUMN", description = "Numbers, or ISO dates as days.")
  private @Nullable String time;

  @Option(names = "--value", paramLabel = "COLUMN", description = "The observations.")
  private @Nullable String value;

  @Option(
      names = "--covariates",
      paramLabel = "A,B",
      split = ",",
      hideParamSyntax = true,
      description = "More columns for the trend; text gives categories.")
  private @Nullable List<String> covariates;

  @Option(
      names = "--noise",
      paramLabel = "COLUMN",
      description = "A noise variance for each row, added to the nugget.")
  private @Nullable String noise;

  @Option(
      names = "--as-is",
      description = "Take tables at their word: no fill codes, copies kept, any place allowed.")
  private boolean asIs;

  /** Whether tables are taken at their word, however unlikely that is. */
  public boolean asIs() {
    return asIs;
  }

  /** Whether a table is named. */
  public boolean given() {
    return file != null;
  }

  /** The columns as typed. */
  public ColumnChoice columns() {
    if (coordinates != null && lonLat != null) {
      throw BadInputException.of("give --coords or --lonlat, not both");
    }
    String typed = lonLat == null ? coordinates : lonLat;
    List<String> axes = typed == null ? List.of() : List.of(typed.split(",", -1));
    if (lonLat != null && axes.size() != 2) {
      throw BadInputException.of("--lonlat takes two columns, as in --lonlat lon,lat");
    }
    return new ColumnChoice(
        axes, lonLat != null, time, value, covariates == null ? List.of() : covariates, noise);
  }

  /** Reads the columns as typed. */
  public Dataset read(UserFiles files) {
    return read(files, columns());
  }

  /** Reads the given columns. */
  public Dataset read(UserFiles files, ColumnChoice columns) {
    if (file == null) {
      throw BadInputException.of("name the table of observations with --data FILE");
    }
    return DatasetReader.observations(files.input(file), columns);
  }
}
