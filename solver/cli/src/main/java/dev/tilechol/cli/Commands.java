package dev.tilechol.cli;

import dev.tilechol.cli.algebra.FactorCommand;
import dev.tilechol.cli.algebra.SolveCommand;
import dev.tilechol.cli.diagnosis.DoctorCommand;
import dev.tilechol.cli.diagnosis.ReplayCommand;
import dev.tilechol.cli.diagnosis.ReportCommand;
import dev.tilechol.cli.experiments.CompareCommand;
import dev.tilechol.cli.experiments.ScaleCommand;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.machine.NetworkCommand;
import dev.tilechol.cli.machine.TuneCommand;
import dev.tilechol.cli.statistics.FitCommand;
import dev.tilechol.cli.statistics.LoglikCommand;
import dev.tilechol.cli.statistics.PredictCommand;
import dev.tilechol.cli.statistics.SimulateCommand;
import dev.tilechol.cli.statistics.ValidateCommand;
import dev.tilechol.cli.statistics.VariogramCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;

/** Every subcommand, in the order that the help lists them. */
final class Commands {
  private Commands() {}

  static List<Class<? extends Subcommand>> all() {
    var all = new ArrayList<Class<? extends Subcommand>>();
    // Gaussian processes.
    all.add(VariogramCommand.class);
    all.add(LoglikCommand.class);
    all.add(FitCommand.class);
    all.add(PredictCommand.class);
    all.add(SimulateCommand.class);
    all.add(ValidateCommand.class);

    // Linear algebra.
    all.add(FactorCommand.class);
    all.add(SolveCommand.class);

    // Runs that were traced.
    all.add(ReportCommand.class);

    // What if.
    all.add(ReplayCommand.class);

    // Experiments.
    all.add(ScaleCommand.class);
    all.add(CompareCommand.class);

    // The machine.
    all.add(NetworkCommand.class);
    all.add(TuneCommand.class);
    all.add(DoctorCommand.class);

    return all;
  }

  static List<String> names() {
    return all().stream().map(Commands::nameOf).toList();
  }

  static String nameOf(Class<? extends Subcommand> type) {
    return Objects.requireNonNull(type.getAnnotation(Command.class)).name();
  }
}
