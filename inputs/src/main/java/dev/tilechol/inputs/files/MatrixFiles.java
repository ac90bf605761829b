package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.PrimitiveIterator;

/** Matrices in Matrix Market and NumPy files, which are told apart by their contents. */
public final class MatrixFiles {
  private MatrixFiles() {}

  /** Reads a symmetric matrix. One that is stored by coordinates stays sparse. */
  public static SymmetricMatrix readSymmetric(String name, InputStream in) throws IOException {
    StoredMatrix matrix = open(name, in);
    requireSquare(name, matrix.rows(), matrix.columns());
    return matrix.readSymmetric();
  }

  /** The symmetric matrix whose entries a text file gave, one whole column after another. */
  public static SymmetricMatrix symmetric(
      String name, int rows, int columns, PrimitiveIterator.OfDouble entries) throws IOException {
    requireSquare(name, rows, columns);
    var symmetry = new Symmetry(name, Symmetry.SINGLE_ASYMMETRY, false);
    return DenseSymmetric.ofWholeColumns(name, rows, entries::nextDouble, () -> 0, symmetry);
  }

  private static void requireSquare(String name, int rows, int columns) {
    if (rows != columns) {
      throw BadInputException.inFile(
          name, "the matrix is " + rows + " by " + columns + "; it must be square");
    }
  }

  /** Whether the stream starts as one of the two formats does. Consumes nothing. */
  public static boolean recognizes(InputStream in) throws IOException {
    return Npy.recognizes(in) || MatrixMarket.recognizes(in);
  }

  /** Reads a matrix that must have the given number of rows, as one array for each column. */
  public static double[][] readColumns(String name, InputStream in, int rows) throws IOException {
    StoredMatrix matrix = open(name, in);
    if (matrix.rows() != rows) {
      throw BadInputException.inFile(
          name, "it has " + matrix.rows() + " rows, and the matrix has " + rows);
    }
    InputLimits.require(name, matrix.columns(), InputLimits.COLUMNS, "columns");
    InputLimits.requireMemory(name, 8.0 * rows * matrix.columns());
    return matrix.readColumns();
  }

  /** Writes columns of one length as a Matrix Market array, with every bit of each value. */
  public static void writeMatrixMarket(OutputStream out, double[][] columns) throws IOException {
    var text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.US_ASCII));
    text.write("%%MatrixMarket matrix array real general\n");
    text.write(columns[0].length + " " + columns.length + "\n");
    for (double[] column : columns) {
      for (double value : column) {
        text.write(Double.toString(value));
        text.write('\n');
      }
    }
    text.flush();
  }

  /** Writes columns of one length as a two-dimensional NumPy array of doubles. */
  public static void writeNpy(OutputStream out, double[][] columns) throws IOException {
    Npy.write(out, columns);
  }

  private static StoredMatrix open(String name, InputStream in) throws IOException {
    StoredMatrix matrix = Npy.recognizes(in) ? new Npy(name, in) : new MatrixMarket(name, in);
    if (matrix.rows() == 0 || matrix.columns() == 0) {
      throw BadInputException.inFile(name, "the matrix is empty");
    }
    return matrix;
  }
}
