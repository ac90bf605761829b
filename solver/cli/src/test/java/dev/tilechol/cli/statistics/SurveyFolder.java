package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A folder in which commands run. In a command line, @NAME is a file in it. */
record SurveyFolder(Path path) {
  /** With data.csv: 20 stations in a square of side 100, on 3 days, with z and its logarithm. */
  static SurveyFolder withData(Path path) throws IOException {
    var random = new SplittableRandom(1);
    var table = new StringBuilder("x,y,day,station,z,log_z\n");
    for (int station = 0; station < 20; station++) {
      double x = random.nextDouble(100);
      double y = random.nextDouble(100);
      for (int day = 0; day < 3; day++) {
        double log = 5 + Math.sin(x / 25) + Math.cos(y / 20) + 0.2 * random.nextGaussian();
        table.append("%s,%s,%s,s%s,%s,%s\n".formatted(x, y, day, station, Math.exp(log), log));
      }
    }
    var folder = new SurveyFolder(path);
    folder.write("data.csv", table.toString());
    return folder;
  }

  CliRun succeed(String line) {
    CliRun run = run(line + " --json");
    assertThat(run.exit()).as(run.err()).isZero();
    return run;
  }

  void refused(String line, String... words) {
    CliRun run = run(line);
    assertThat(run.err()).contains(words);
    assertThat(run.exit()).isEqualTo(2);
  }

  void write(String name, String text) throws IOException {
    Files.writeString(path.resolve(name), text);
  }

  List<String> header(String file) throws IOException {
    return List.of(Files.readAllLines(path.resolve(file)).getFirst().split(",", -1));
  }

  /** A column of a table, with NaN for an empty cell. */
  double[] column(String file, String name) throws IOException {
    int index = header(file).indexOf(name);
    return Files.readAllLines(path.resolve(file)).stream()
        .skip(1)
        .map(line -> line.split(",", -1)[index])
        .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
        .toArray();
  }

  private CliRun run(String line) {
    return CliRun.of(
        Arrays.stream(line.strip().split(" +"))
            .map(word -> word.startsWith("@") ? path.resolve(word.substring(1)) : word)
            .toArray());
  }
}
