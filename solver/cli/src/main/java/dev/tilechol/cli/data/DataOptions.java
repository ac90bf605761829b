package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import java.nio.file.Path;
import java.util.ArrayList;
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
      description = "Coordinate columns by name or number, or one of points. Default: x and y.")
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
      names = "--missing",
      paramLabel = "CODES|none",
      split = ",",
      hideParamSyntax = true,
      description =
          "More cells that mean missing, as in MM,-999. With none, fill codes are numbers.")
  private @Nullable List<String> missing;

  @Option(
      names = "--as-is",
      description = "Take tables at their word: no fill codes, copies kept, any place allowed.")
  private boolean asIs;

  private @Nullable Source comingSites;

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
    if (lonLat != null && axes.size() > 2) {
      throw BadInputException.of(Geometry.LONLAT_USAGE);
    }
    return new ColumnChoice(
        axes, lonLat != null, time, value, covariates == null ? List.of() : covariates, noise);
  }

  /**
   * The table of sites that will be read after the data. Named before the data are read, its dates
   * can settle the order of day and month in theirs.
   */
  public Source expectSites(Source sites) {
    comingSites = sites.kept();
    return comingSites;
  }

  /** Reads the given columns as observations, of which exact copies count once. */
  public Dataset read(UserFiles files, ColumnChoice columns) {
    return read(files, columns, rules(asIs));
  }

  /** Reads the given columns as the rows of a matrix, each of which has its own right-hand side. */
  public Dataset readWithCopies(UserFiles files, ColumnChoice columns) {
    return read(files, columns, rules(true));
  }

  /** Reads sites that go with no observations. Values and noise are read if they are there. */
  public Dataset sites(Source source, ColumnChoice columns) {
    return DatasetReader.sites(source, columns, rules(true), null);
  }

  private Dataset read(UserFiles files, ColumnChoice columns, ReadingRules rules) {
    if (file == null) {
      throw BadInputException.of("name the table of observations with --data FILE");
    }
    return DatasetReader.observations(files.input(file), columns, rules, comingSites);
  }

  private ReadingRules rules(boolean keepCopies) {
    var codes = new ArrayList<>(missing == null ? List.<String>of() : missing);
    codes.replaceAll(String::strip);
    boolean none = codes.removeIf("none"::equalsIgnoreCase);
    return new ReadingRules(codes, !none && !asIs, asIs, keepCopies);
  }
}
