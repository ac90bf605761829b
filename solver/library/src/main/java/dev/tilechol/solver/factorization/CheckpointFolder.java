package dev.tilechol.solver.factorization;

import java.nio.file.Path;

/**
 * Where one factorization keeps its checkpoint.
 *
 * @param followsFit whether the matrix may have fitted parameters, whose last digits vary between
 *     versions; a checkpoint of another matrix is then passed over, and not refused
 */
public record CheckpointFolder(Path path, boolean followsFit) {
  /** Where the matrix of this fingerprint goes, if the folder holds another. */
  public Path standIn(long matrix) {
    return path.resolveSibling(path.getFileName() + "-" + Long.toHexString(matrix));
  }
}
