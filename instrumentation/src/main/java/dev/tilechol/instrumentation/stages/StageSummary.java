package dev.tilechol.instrumentation.stages;

import static dev.tilechol.instrumentation.text.Figures.seconds;

import dev.tilechol.instrumentation.api.Stage;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Says in one sentence where a command's time went. */
public final class StageSummary {
  /** A shorter command is mostly the JVM loading and compiling code. */
  private static final double SHORT_SECONDS = 2;

  private static final double LEAST_SHARE_NAMED = 0.15;
  private static final int MOST_NAMED = 3;

  private StageSummary() {}

  public static String sentence(List<Stage> stages) {
    double total = stages.stream().mapToDouble(Stage::seconds).sum();
    String took = "Took " + seconds(total);
    if (total < SHORT_SECONDS) {
      return took + ".";
    }
    List<Stage> longest =
        stages.stream().sorted(Comparator.comparingDouble(Stage::seconds).reversed()).toList();
    Stage chief = longest.getFirst();
    String rest =
        longest.stream()
            .limit(MOST_NAMED)
            .skip(1)
            .filter(stage -> stage.seconds() >= LEAST_SHARE_NAMED * total)
            .map(stage -> ", then " + text(stage))
            .collect(Collectors.joining());
    return took
        + (chief.seconds() > total / 2 ? ", mostly in " : ", longest in ")
        + text(chief)
        + rest
        + ".";
  }

  private static String text(Stage stage) {
    String name = stage.name();
    if (name.equals(StageKind.FACTORING.label()) && stage.count() > 1) {
      name = stage.count() + " factorizations";
    } else if (name.equals(StageKind.OTHER.label())) {
      name = "other work";
    }
    return name + " (" + seconds(stage.seconds()) + ")";
  }
}
