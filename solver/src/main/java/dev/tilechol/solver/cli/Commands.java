package dev.tilechol.solver.cli;

import dev.tilechol.solver.cli.frame.Subcommand;
import java.util.ArrayList;
import java.util.List;

/** Every subcommand, in the order that the help lists them. */
final class Commands {
  private Commands() {}

  static List<Class<? extends Subcommand>> all() {
    var all = new ArrayList<Class<? extends Subcommand>>();
    // Linear algebra.

    // Gaussian processes.

    // Runs that were traced.

    // What if.

    // The machine.

    return all;
  }
}
