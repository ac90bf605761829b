package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;

/**
 * Decides whether an entry and its mirror image differ by no more than rounding.
 *
 * @param file the name for messages
 * @param tolerance the largest difference, once the matrix is scaled to unit diagonal
 * @param transposed whether the file's rows are being read as columns
 */
record Symmetry(String file, double tolerance, boolean transposed) {
  /** Leaves room for a computed inverse, and lies well below the solver's default tolerance. */
  static final double DOUBLE_ASYMMETRY = 1e-10;

  /**
   * The same for single precision, in which any matrix that is saved as text may have been made.
   */
  static final double SINGLE_ASYMMETRY = 2e-6;

  /** Whether two entries agree, given the diagonal entries of their row and their column. */
  boolean agree(double entry, double mirror, double rowDiagonal, double columnDiagonal) {
    return entry == mirror
        || Math.abs(entry - mirror)
            <= tolerance * Math.sqrt(Math.abs(rowDiagonal)) * Math.sqrt(Math.abs(columnDiagonal));
  }

  /** The mean of two entries that agree; their own value if they are equal. */
  static double mean(double entry, double mirror) {
    return entry + (mirror - entry) / 2;
  }

  /** The refusal of entry (row, column), counted from 0, on a line that is 0 if there is none. */
  BadInputException refusal(long line, int row, int column, double entry, double mirror) {
    int i = 1 + (transposed ? column : row);
    int j = 1 + (transposed ? row : column);
    String problem =
        "the matrix is not symmetric: row "
            + i
            + ", column "
            + j
            + " holds "
            + entry
            + (", but row " + j + ", column " + i + " holds " + mirror + ".")
            + (line > 0 && (entry == 0 || mirror == 0)
                ? " A file with one triangle must say \"symmetric\" on its first line."
                : "");
    return line > 0
        ? BadInputException.atLine(file, line, problem)
        : BadInputException.inFile(file, problem);
  }
}
