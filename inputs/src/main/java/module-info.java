import org.jspecify.annotations.NullMarked;

/** What the matrix is: points, orderings, covariance functions and files. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.inputs {
  requires static transitive org.jspecify;
  requires dev.tilechol.tlr;

  exports dev.tilechol.inputs.api;
  exports dev.tilechol.inputs.covariance to
      dev.tilechol.solver;
}
