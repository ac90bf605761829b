import org.jspecify.annotations.NullMarked;

/** A runtime for parameterized task graphs, on one rank or many. */
@NullMarked
@SuppressWarnings({"module", "requires-automatic", "exports"})
module dev.tilechol.dag {
  requires static transitive org.jspecify;
  requires java.management;
  requires dev.tilechol.comm;
  requires dev.tilechol.instrumentation;

  exports dev.tilechol.dag.graph to
      dev.tilechol.solver;
  exports dev.tilechol.dag.perturb to
      dev.tilechol.solver;
  exports dev.tilechol.dag.remote to
      dev.tilechol.solver;
  exports dev.tilechol.dag.run to
      dev.tilechol.solver;
  exports dev.tilechol.dag.schedule to
      dev.tilechol.solver;
}
