package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.table.ColumnFiles;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Where results at sites go: into a table, or into a map. */
final class SiteOutput {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the results here: as a table, or as a GeoTIFF if FILE ends in .tif.")
  private @Nullable Path path;

  @Option(
      names = "--crs",
      paramLabel = "EPSG:N",
      converter = EpsgCode.class,
      description =
          "The coordinates' system, to record in a GeoTIFF. Default with --lonlat: EPSG:4326.")
  private @Nullable Integer crs;

  private @Nullable OutputFile file;
  private @Nullable MapLayout map;

  /** Claims the file, so that a bad name costs no run. */
  void open(SolverSession run) {
    if (crs != null && !isMap()) {
      throw new UsageException("--crs has no effect without --out FILE.tif. Leave it out.");
    }
    if (path != null && !isMap()) {
      try {
        ColumnFiles.checkFormat(path);
      } catch (BadInputException e) {
        throw BadInputException.inFile(path.toString(), e.problem() + ", or in .tif for a map");
      }
    }
    file = path == null ? null : run.files().output(path);
  }

  boolean given() {
    return path != null;
  }

  boolean isTable() {
    return given() && !isMap();
  }

  /**
   * Refuses, before the work, sites that cannot give a map if one is wanted.
   *
   * @param value the column that is modelled, if any
   * @return what writing so many results for each site takes
   */
  WorkingMemory prepare(
      SolverSession run, OutputSites targets, int results, @Nullable String value) {
    if (!isMap()) {
      return WorkingMemory.forSites(0);
    }
    map = new MapLayout(targets, results, crs, value);
    if (!map.hasSystem()) {
      run.console().note("the map will name no coordinate system. Give one with --crs EPSG:N");
    }
    List<String> axes = targets.axisNames();
    if (axes.get(0).matches("(?i)y|lat.*|north.*") && axes.get(1).matches("(?i)x|lon.*|east.*")) {
      run.console()
          .warn(
              "the map takes \"%s\" as its eastward axis, since that is named first. If it runs north, name \"%s\" first"
                  .formatted(axes.get(0), axes.get(1)));
    }
    return map.memory();
  }

  /** Writes the results, if there is a file for them, and says so in the summary. */
  void save(SolverSession run, OutputSites targets, List<String> names, double[][] results) {
    if (file == null) {
      return;
    }
    if (map == null) {
      targets.save(run, file, names, results);
      return;
    }
    if (run.console().leads()) {
      map.write(file, names, results);
    }
    String bands = Formatting.count(names.size(), "band");
    run.result().row("Written to", file.path() + ": " + bands + " of " + map.description());
  }

  private boolean isMap() {
    return path != null && path.toString().matches("(?is).*\\.tiff?");
  }

  private static final class EpsgCode implements ITypeConverter<Integer> {
    private static final Pattern CODE = Pattern.compile("(?i)(?:EPSG:)?(\\d{1,9})");

    @Override
    public Integer convert(String text) {
      Matcher code = CODE.matcher(text.strip());
      if (!code.matches()) {
        throw new TypeConversionException("must be an EPSG code, such as EPSG:32631");
      }
      return Integer.valueOf(code.group(1));
    }
  }
}
