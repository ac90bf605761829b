import org.jspecify.annotations.NullMarked;

/** Arithmetic on one tile: SIMD kernels, tile formats and compression. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.tlr {
  requires static transitive org.jspecify;
  requires static jdk.incubator.vector;
  requires jdk.management;

  exports dev.tilechol.tlr.block to
      dev.tilechol.inputs,
      dev.tilechol.solver;
  exports dev.tilechol.tlr.compress to
      dev.tilechol.inputs,
      dev.tilechol.solver;
  exports dev.tilechol.tlr.dense to
      dev.tilechol.inputs,
      dev.tilechol.solver;
  exports dev.tilechol.tlr.radial to
      dev.tilechol.inputs,
      dev.tilechol.solver;
  exports dev.tilechol.tlr.simd to
      dev.tilechol.solver;
  exports dev.tilechol.tlr.tile to
      dev.tilechol.solver;
}
