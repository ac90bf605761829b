package dev.tilechol.benchmarks.frame;

/** A group of measurements. */
@FunctionalInterface
public interface Topic {
  void run(Bench bench) throws Exception;
}
