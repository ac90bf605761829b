package dev.tilechol.cli;

import dev.tilechol.cli.data.DataOptions;
import dev.tilechol.cli.data.MatrixOption;
import dev.tilechol.cli.frame.UnusedOptions;
import dev.tilechol.cli.options.GridOptions;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.MethodOptions;
import dev.tilechol.cli.options.ProfileOption;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.TransportOptions;
import dev.tilechol.cli.report.ReportOptions;
import dev.tilechol.cli.statistics.ModelOption;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lays out {@code --help}: a command's own options first, then the shared ones by topic. */
final class HelpPage {
  private static final int WIDTH = 100;
  private static final int OPTION_WIDTH = 28;

  private record Topic(String heading, List<Class<?>> mixins) {}

  private static final List<Topic> TOPICS =
      List.of(
          new Topic("Input", List.of(GridOptions.class, MatrixOption.class, DataOptions.class)),
          new Topic("Covariance", List.of(KernelOptions.class, ModelOption.class)),
          new Topic("Solver", List.of(SolverOptions.class)),
          new Topic(
              "Network and tuning",
              List.of(TransportOptions.class, MethodOptions.class, ProfileOption.class)),
          new Topic("General", List.of(ReportOptions.class, CommonOptions.class)));

  private HelpPage() {}

  static String of(CommandLine command) {
    command.setSeparator(" ");
    command
        .getCommandSpec()
        .usageMessage()
        .width(WIDTH)
        .longOptionsMaxWidth(OPTION_WIDTH)
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .descriptionHeading("%n")
        .parameterListHeading("%nArguments:%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n");
    command.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpPage::options);
    return command.getUsageMessage(Help.Ansi.OFF);
  }

  private static String options(Help help) {
    List<OptionSpec> own = new ArrayList<>(help.commandSpec().options());
    var shared = new StringBuilder();
    for (Topic topic : TOPICS) {
      List<OptionSpec> options =
          own.stream()
              .filter(option -> UnusedOptions.isDeclaredIn(option, topic.mixins()))
              .toList();
      own.removeAll(options);
      shared.append(section(help, topic.heading(), options));
    }
    return section(help, "Options", own) + shared;
  }

  private static String section(Help help, String heading, List<OptionSpec> options) {
    return options.isEmpty()
        ? ""
        : "\n" + heading + ":\n" + help.optionListExcludingGroups(options);
  }
}
