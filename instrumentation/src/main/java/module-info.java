import org.jspecify.annotations.NullMarked;

/** Where the time went: recording, critical path, phases, traces and the page. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.instrumentation {
  requires static transitive org.jspecify;

  exports dev.tilechol.instrumentation.time to
      dev.tilechol.comm,
      dev.tilechol.dag,
      dev.tilechol.solver;
}
