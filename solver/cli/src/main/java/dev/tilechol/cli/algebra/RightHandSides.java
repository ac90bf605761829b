package dev.tilechol.cli.algebra;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.table.ColumnFiles;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The value of {@code --rhs}: a file, or the word "ones". */
final class RightHandSides {
  private final @Nullable Source file;

  RightHandSides(Path value, UserFiles files) {
    file = value.toString().equals("ones") ? null : files.input(value);
  }

  /** The columns of B. Beside a table, the file has a row for each of its rows, dropped or not. */
  double[][] read(int size, @Nullable Dataset data) {
    if (file == null) {
      double[] ones = new double[size];
      Arrays.fill(ones, 1);
      return new double[][] {ones};
    }
    if (data == null) {
      return ColumnFiles.read(file, size);
    }
    return Arrays.stream(ColumnFiles.read(file, data.table().size()))
        .map(column -> Arrays.stream(data.tableRows()).mapToDouble(row -> column[row]).toArray())
        .toArray(double[][]::new);
  }
}
