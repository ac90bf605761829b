package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.table.MatrixTables;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a matrix file. */
public final class MatrixOption {
  @Option(
      names = "--matrix",
      paramLabel = "FILE",
      description = "A symmetric positive definite matrix, as a table, Matrix Market or .npy.")
  private @Nullable Path file;

  /** Whether a matrix is named. */
  public boolean given() {
    return file != null;
  }

  /** Reads the matrix, which must be {@link #given}. */
  public SymmetricMatrix read(UserFiles files) {
    return MatrixTables.readSymmetric(files.input(Objects.requireNonNull(file)));
  }
}
