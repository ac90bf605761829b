package dev.tilechol.cli.statistics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Transform;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/models/version-1.json");

  @Test
  void opensAFileOfTheFirstVersion() {
    assertThat(ModelFile.read(Source.of(VERSION_1)))
        .isEqualTo(
            new Model(
                Matern.of(1.4, 500, 1.25)
                    .withNugget(0.09)
                    .withAnisotropy(2.5, 55)
                    .withTimeScale(30),
                Mean.linear(),
                Transform.NONE,
                new ColumnChoice(
                    List.of("east", "north"),
                    false,
                    "day",
                    "zinc",
                    List.of("height", "soil"),
                    "error"),
                null,
                false,
                true));
  }

  @Test
  void keepsEveryBitAndEveryName(@TempDir Path folder) {
    var model =
        new Model(
            Covariance.of(Kernel.WENDLAND, 1 / 3.0, 1e-300).withNugget(Math.PI),
            Mean.known(-0.1 - 0.2),
            Transform.LOG,
            new ColumnChoice(
                List.of("\"lön\"", "a\\b\n"), true, "day", "</script>", List.of(), null),
            Model.TimeKind.DATES,
            true,
            false);
    ModelFile.write(model, OutputFile.at(folder.resolve("m.json")));
    assertThat(ModelFile.read(Source.of(folder.resolve("m.json")))).isEqualTo(model);
  }

  @Test
  void keepsAFormula(@TempDir Path folder) {
    Covariance formula =
        Covariance.parse(
                "coregion('a \"b'; labels=[z,\"\\,\"], sd=[1,2], correlation=[0.3]) * gaussian(t; range=1)")
            .with("range", Math.PI)
            .withNugget(0.1);
    var columns = new ColumnChoice(List.of(), false, null, "z", List.of(), null);
    Model model = Model.typed(formula, columns);
    ModelFile.write(model, OutputFile.at(folder.resolve("m.json")));
    assertThat(ModelFile.read(Source.of(folder.resolve("m.json")))).isEqualTo(model);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version" : 1   | "version" : 3              | newer
          tilechol-model  | other                      | format
          "nugget"        | "nuget"                    | nugget" is missing
          "noise"         | "nose"                     | nose" has no meaning
          500.0           | "500"                      | must be a number
          500.0           | -500                       | range must be positive
          500.0           | 1e999                      | range must be positive
          500.0           | 500, "range" : 5           | not valid JSON at line 8
          "matern"        | "custom"                   | kernel must be
          "soil" ]        | 7 ]                        | must be text
          "linear"        | "cubic"                    | mean must be
          """)
  void aDamagedFileIsRefusedByNameWithTheReason(String good, String bad, String reason)
      throws IOException {
    byte[] bytes = Files.readString(VERSION_1).replace(good, bad).getBytes(UTF_8);
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> read(bytes))
        .withMessageContainingAll("m.json", reason);
  }

  @Test
  void everyTruncationIsRefused() throws IOException {
    String whole = Files.readString(VERSION_1).strip();
    for (int length = 0; length < whole.length(); length++) {
      byte[] part = whole.substring(0, length).getBytes(UTF_8);
      assertThatExceptionOfType(BadInputException.class).isThrownBy(() -> read(part));
    }
  }

  @Test
  void changedBytesGiveAModelOrACleanRefusal() throws IOException {
    byte[] whole = Files.readAllBytes(VERSION_1);
    var random = new SplittableRandom(1);
    int refused = 0;
    for (int trial = 0; trial < 3000; trial++) {
      byte[] bytes = whole.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
      try {
        read(bytes);
      } catch (BadInputException refusal) {
        assertThat(refusal.file()).contains("m.json");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(2500);
  }

  private static Model read(byte[] bytes) {
    return ModelFile.read(Source.of("m.json", new ByteArrayInputStream(bytes)));
  }
}
