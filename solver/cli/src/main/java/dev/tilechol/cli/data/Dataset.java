package dev.tilechol.cli.data;

import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.table.Column;
import dev.tilechol.inputs.table.DateOrder;
import dev.tilechol.inputs.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The complete rows of a table, in the order of the file.
 *
 * @param table all the rows, complete or not
 * @param tableRows the table's row for each row here
 * @param asked the columns as the user chose them
 * @param columns the columns that were read, by their names in the table
 * @param coordinates one array for each axis; degrees of longitude and latitude if the columns are
 * @param dated whether the times were given as dates
 * @param values at sites, NaN where there is none
 * @param notes what was taken by default
 * @param warnings what was dropped or looks wrong
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of arrays, which nothing compares.
public record Dataset(
    Table table,
    int[] tableRows,
    ReadingRules rules,
    ColumnChoice asked,
    ColumnChoice columns,
    double[][] coordinates,
    double @Nullable [] times,
    boolean dated,
    DateOrder dateOrder,
    double @Nullable [] values,
    double @Nullable [] noise,
    List<Covariate> covariates,
    FormulaCells formula,
    List<String> notes,
    List<String> warnings) {

  /** Reads sites with the geometry and covariates of some observations. */
  public static Dataset sites(Source source, Dataset observations) {
    return DatasetReader.sites(source, observations.columns, observations.rules, observations);
  }

  /** The table's columns that say where a row is: its coordinates, its time and a formula's. */
  public List<Column> placeColumns() {
    return Stream.of(
            columns.coordinates().stream(),
            Stream.ofNullable(columns.time()),
            columns.formula().further().stream())
        .flatMap(names -> names.map(table::column))
        .distinct()
        .toList();
  }

  /** The name of the file. */
  public String name() {
    return table.name();
  }

  /** The number of complete rows. */
  public int size() {
    return tableRows.length;
  }

  /** The number of rows that lack a needed cell or are copies. */
  public int rowsDropped() {
    return table.size() - size();
  }

  /** The line of the file that a row came from. */
  public long line(int row) {
    return table.line(tableRows[row]);
  }

  /**
   * From one result for each complete row, one for each row of the table: NaN where it has none.
   */
  public double[] spread(double[] results) {
    var all = new double[table.size()];
    Arrays.fill(all, Double.NaN);
    for (int row = 0; row < size(); row++) {
      all[tableRows[row]] = results[row];
    }
    return all;
  }
}
