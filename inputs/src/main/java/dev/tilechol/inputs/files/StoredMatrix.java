package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.SymmetricMatrix;
import java.io.IOException;

/** A matrix file whose header has been read. Its body can be read once, in one of two ways. */
interface StoredMatrix {
  int rows();

  int columns();

  /** Reads a square matrix, and refuses it unless it is symmetric. */
  SymmetricMatrix readSymmetric() throws IOException;

  /** Reads a matrix of any shape, as one array for each column. */
  double[][] readColumns() throws IOException;
}
