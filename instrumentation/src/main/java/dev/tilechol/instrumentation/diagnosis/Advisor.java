package dev.tilechol.instrumentation.diagnosis;

/** Knows the program behind a graph, and so what its user can change. */
@FunctionalInterface
public interface Advisor {
  String advise(Finding finding);
}
