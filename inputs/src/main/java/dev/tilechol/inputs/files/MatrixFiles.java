package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;

/** Matrices in Matrix Market and NumPy files, which are told apart by their contents. */
public final class MatrixFiles {
  private MatrixFiles() {}

  /** Reads a symmetric matrix. One that is stored by coordinates stays sparse. */
  public static SymmetricMatrix readSymmetric(Source source) {
    return source.read(
        in -> {
          StoredMatrix matrix = open(source.name(), in);
          if (matrix.rows() != matrix.columns()) {
            String shape = matrix.rows() + " by " + matrix.columns();
            throw BadInputException.inFile(
                source.name(), "the matrix is " + shape + "; it must be square");
          }
          return matrix.readSymmetric();
        });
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
