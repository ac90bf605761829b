import org.jspecify.annotations.NullMarked;

/** Arithmetic on one tile: SIMD kernels, tile formats and compression. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.tlr {
  requires static transitive org.jspecify;
}
