import org.jspecify.annotations.NullMarked;

/** What the matrix is: points, orderings, covariance functions and files. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.inputs {
  requires static transitive org.jspecify;
  requires dev.tilechol.tlr;
  requires de.siegmar.fastcsv;
  requires guessencoding;
  requires tiff;

  exports dev.tilechol.inputs.api;
  exports dev.tilechol.inputs.matrix to
      dev.tilechol.solver;
  exports dev.tilechol.inputs.covariance to
      dev.tilechol.solver;
  exports dev.tilechol.inputs.files to
      dev.tilechol.solver;
  exports dev.tilechol.inputs.table to
      dev.tilechol.solver;

  uses dev.tilechol.inputs.api.CovarianceMatrixFactory;

  provides dev.tilechol.inputs.api.CovarianceMatrixFactory with
      dev.tilechol.inputs.covariance.EmbeddedMatrixFactory;
}
