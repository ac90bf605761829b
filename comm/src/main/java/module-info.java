import org.jspecify.annotations.NullMarked;

/** Bytes between ranks: message layer, transports, collectives and clocks. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.comm {
  requires static transitive org.jspecify;
  requires dev.tilechol.instrumentation;
  requires org.jctools.core.jdk11;
  requires org.jnrproject.ffi;

  exports dev.tilechol.comm.clock to
      dev.tilechol.dag;
  exports dev.tilechol.comm.cost to
      dev.tilechol.dag,
      dev.tilechol.solver;
  exports dev.tilechol.comm.endpoint to
      dev.tilechol.dag,
      dev.tilechol.solver;
  exports dev.tilechol.comm.job to
      dev.tilechol.solver;
  exports dev.tilechol.comm.verbs to
      org.jnrproject.ffi;
}
