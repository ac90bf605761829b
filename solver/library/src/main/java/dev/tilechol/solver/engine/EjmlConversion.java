package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import org.ejml.data.DMatrix;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparse;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.data.DMatrixSparseTriplet;
import org.ejml.ops.DConvertMatrixStruct;

/** EJML's matrices, in and out. */
final class EjmlConversion {
  /** How far mirror entries may differ, with a unit diagonal: enough for a computed inverse. */
  private static final double ASYMMETRY = 1e-10;

  private EjmlConversion() {}

  /** The lower triangle of a copy, once the upper one is seen to agree with it. */
  static SymmetricMatrix symmetric(DMatrix matrix) {
    int n = matrix.getNumRows();
    if (n != matrix.getNumCols()) {
      throw BadInputException.of(
          "the matrix has "
              + n
              + " rows and "
              + matrix.getNumCols()
              + " columns; it must be square");
    }
    DMatrix copy =
        matrix instanceof DMatrixSparseTriplet triplets
            ? DConvertMatrixStruct.convert(triplets, (DMatrixSparseCSC) null)
            : matrix.copy();
    if (copy instanceof DMatrixSparse sparse) {
      sparse.createCoordinateIterator().forEachRemaining(at -> checkMirror(copy, at.row, at.col));
    } else {
      for (int i = 0; i < n; i++) {
        for (int j = 0; j < i; j++) {
          checkMirror(copy, i, j);
        }
      }
    }
    return SymmetricMatrix.of(n, (i, j) -> copy.unsafe_get(Math.max(i, j), Math.min(i, j)));
  }

  private static void checkMirror(DMatrix matrix, int i, int j) {
    double entry = matrix.get(i, j);
    double mirror = matrix.get(j, i);
    double scale = Math.sqrt(Math.abs(matrix.get(i, i))) * Math.sqrt(Math.abs(matrix.get(j, j)));
    if (Double.compare(entry, mirror) != 0 && !(Math.abs(entry - mirror) <= ASYMMETRY * scale)) {
      throw BadInputException.of(
          "the matrix is not symmetric: entry ("
              + i
              + ", "
              + j
              + ") is "
              + entry
              + ", but entry ("
              + j
              + ", "
              + i
              + ") is "
              + mirror);
    }
  }

  static double[][] columns(DMatrixRMaj matrix) {
    double[][] columns = new double[matrix.getNumCols()][matrix.getNumRows()];
    for (int c = 0; c < columns.length; c++) {
      for (int i = 0; i < columns[c].length; i++) {
        columns[c][i] = matrix.get(i, c);
      }
    }
    return columns;
  }

  static DMatrixRMaj matrix(int rows, double[][] columns) {
    var matrix = new DMatrixRMaj(rows, columns.length);
    for (int c = 0; c < columns.length; c++) {
      for (int i = 0; i < rows; i++) {
        matrix.set(i, c, columns[c][i]);
      }
    }
    return matrix;
  }
}
