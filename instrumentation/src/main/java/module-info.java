import org.jspecify.annotations.NullMarked;

/** Where the time went: recording, critical path, phases, traces and the page. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.instrumentation {
  requires static transitive org.jspecify;
  requires jdk.management;
  requires org.apache.commons.numbers.gamma;
  requires tools.jackson.core;

  exports dev.tilechol.instrumentation.api;
  exports dev.tilechol.instrumentation.arrivals to
      dev.tilechol.dag;
  exports dev.tilechol.instrumentation.diagnosis to
      dev.tilechol.solver;
  exports dev.tilechol.instrumentation.recording to
      dev.tilechol.dag,
      dev.tilechol.solver;
  exports dev.tilechol.instrumentation.stages to
      dev.tilechol.solver;
  exports dev.tilechol.instrumentation.text to
      dev.tilechol.solver;
  exports dev.tilechol.instrumentation.time to
      dev.tilechol.comm,
      dev.tilechol.dag,
      dev.tilechol.solver;
}
