import org.jspecify.annotations.NullMarked;

/** Factorizations, solves, Gaussian processes and their storage. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "requires-transitive-automatic", "exports"})
module dev.tilechol.solver {
  requires static transitive org.jspecify;
  requires jdk.management;
  requires tools.jackson.core;
  requires tools.jackson.databind;
  requires com.fasterxml.jackson.annotation;
  requires dev.tilechol.tlr;
  requires transitive dev.tilechol.inputs;
  requires transitive dev.tilechol.instrumentation;
  requires dev.tilechol.comm;
  requires dev.tilechol.dag;
  requires transitive ejml.core;
  requires ejml.ddense;
  requires org.apache.commons.numbers.gamma;

  exports dev.tilechol.solver.api;

  uses dev.tilechol.solver.api.SolverBuilder;

  provides dev.tilechol.solver.api.SolverBuilder with
      dev.tilechol.solver.engine.EngineBuilder;

  uses dev.tilechol.solver.api.ProcessFactory;

  provides dev.tilechol.solver.api.ProcessFactory with
      dev.tilechol.solver.statistics.process.EngineProcessFactory;

  opens dev.tilechol.solver.flat to
      dev.tilechol.dag;
  opens dev.tilechol.solver.nested to
      dev.tilechol.dag;
  opens dev.tilechol.solver.profile to
      tools.jackson.databind;
  opens dev.tilechol.solver.ranks to
      dev.tilechol.dag;
  opens dev.tilechol.solver.flat.solve to
      dev.tilechol.dag;
}
