package dev.tilechol.dag.schedule;

/**
 * The runtime's methods that can be switched off. None changes what a graph computes.
 *
 * @param earlyBird whether the finished parts of a value may leave before the rest is made
 * @param onlineTrees whether automatic multicast trees are learned during the run
 * @param moldable whether several workers may share a task
 */
public record Methods(boolean earlyBird, boolean onlineTrees, boolean moldable) {
  public static final Methods DEFAULT = new Methods(true, true, true);

  public Methods withoutOnlineTrees() {
    return new Methods(earlyBird, false, moldable);
  }
}
