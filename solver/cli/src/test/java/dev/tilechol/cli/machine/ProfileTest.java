package dev.tilechol.cli.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.comm.job.TransportKind;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.dag.schedule.SpeedUps.Curve;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.profile.Hardware;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.profile.ProfileFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
  private static final Path FIXTURE = Path.of("src/test/resources/released/profile-1.json");

  @TempDir private Path folder;

  private static Profile fixture() {
    return ProfileFile.read(Source.of(FIXTURE));
  }

  private Path edited(String from, String to) throws IOException {
    String text = Files.readString(FIXTURE);
    assertThat(text).contains(from);
    return Files.writeString(folder.resolve("edited.json"), text.replace(from, to));
  }

  @Test
  void aProfileOfVersionOneOpensAndIsWrittenAsItWas() {
    var cost = new CostModel(0.02, 3e7, 4e7);
    assertThat(fixture())
        .isEqualTo(
            new Profile(
                new Hardware("A processor for tests", 3, 256),
                0.5,
                new SpeedUps(
                    List.of(
                        new Curve(262_144, List.of(1.0, 0.75, 0.5)),
                        new Curve(4_194_304, List.of(1.0, 1.5, 1.25)))),
                TransportKind.LOOPBACK,
                cost,
                Tuning.DEFAULT
                    .withMaxBufferedBytes(32_768)
                    .withMaxCombinedBytes(256)
                    .withSums(new Tuning.Sums(Reduction.DOUBLING, 4096, Reduction.STAR))
                    .withLink(cost.link(1))));

    Path copy = folder.resolve("copy.json");
    ProfileFile.write(fixture(), OutputFile.at(copy));
    assertThat(copy).hasSameTextualContentAs(FIXTURE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"cores\" : 3 | \"cores\" : 3.0",
        "\"version\" : 1 | \"version\" : 1.0",
        "32768 | 3.2768e4",
        "loopback | Loopback",
        "\"star\" | \"star\", // As measured."
      })
  void aProfileAsPeopleEditItMeansTheSame(String from, String to) throws IOException {
    assertThat(ProfileFile.read(Source.of(edited(from, to)))).isEqualTo(fixture());
  }

  @Test
  void whatAProfileLeavesOutKeepsItsDefault() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("bare.json"), "{\"format\": \"tilechol-profile\", \"version\": 1}");
    assertThat(ProfileFile.read(Source.of(file))).isEqualTo(Profile.DEFAULT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"version\" : 1 | \"version\" : 2 | a newer one may have written it",
        "tilechol-profile | tilechol-model | its format is not tilechol-profile",
        "\"star\" | \"star | not valid JSON at line 25",
        "tile_scale | tile_size | \"tile_size\" has no meaning here",
        "\"tile_scale\" : 0.5 | \"tile_scale\" : 0 | must be from 0.25 to 4",
        "0.02 | -1 | \"cost.latency_seconds\" must be from 0",
        "3.0E7 | 1e999 | \"cost.core_bytes_per_second\" must be from 1",
        "32768 | 1e9 | the largest buffered message must have from 64",
        "32768 | 100.5 | \"max_buffered_bytes\" must be a whole number",
        "doubling | ring | \"sums.short\" must be one of tree, star",
        "0.75 | -2 | a speed-up must be positive",
        "0.75 | \"fast\" | \"speed_ups.262144[1]\" must be a number",
        "\"cores\" : 3, | '' | \"machine.cores\" is missing",
        "\"cores\" : 3 | \"cores\" : 3.5 | \"machine.cores\" must be a whole number",
        "\"A processor for tests\" | 7 | \"machine.processor\" must be text",
        "0.02 | \"0.02\" | \"cost.latency_seconds\" must be a number",
        "32768 | \"many\" | \"max_buffered_bytes\" must be a whole number",
        "32768 | 1e10 | \"max_buffered_bytes\" must be a whole number",
        "4096 | -1 | \"sums.max_short_bytes\" cannot be negative",
        "\"loopback\" | 1 | \"transport\" must be one of auto",
        "[ 1.0, 0.75, 0.5 ] | 2 | \"speed_ups.262144\" must be a list",
        "0.75 | null | \"speed_ups.262144[1]\" is missing",
        "\"simd\" | \"cores\" | not valid JSON at line 7",
        "262144 | small | must be a number of flops"
      })
  void aDamagedOrNewerProfileIsRefusedByName(String from, String to, String message)
      throws IOException {
    CliRun run = CliRun.of("factor", "--grid", 9, "--profile", edited(from, to));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("edited.json", message, "`tilechol tune` writes one");
  }

  @Test
  void noOutputMayReplaceTheProfile() throws IOException {
    Path file = edited("0.02", "0.03");
    assertThat(CliRun.of("factor", "--grid", 9, "--profile", file, "--trace", file).err())
        .contains("would overwrite an input");
  }

  @ParameterizedTest
  @CsvSource({
    "2, 512, 16384, 1, 1024", "0.5, 512, 16384, 4, 256", "0.5, 1056, 65536, 1, 544",
    "2, 512, 16384, 2, 512", "2, 256, 4000, 1, 256", "4, 512, 4096, 1, 1024",
    "4, 4096, 1000000, 1, 8192", "0.25, 256, 8192, 1, 128"
  })
  void theScaleFollowsTheDefaultTileSizeWithinLimits(
      double scale, int usual, int n, int ranks, int expected) {
    assertThat(Profile.DEFAULT.withTileScale(scale).tileSize(usual, n, ranks)).isEqualTo(expected);
  }

  @Test
  void aRunTakesTheProfilesTileSizeUnlessOneIsGivenAndWarnsOfAnotherMachine() {
    double usual =
        CliRun.of("factor", "--grid", 4096, "--dimensions", 1, "--json").number("tiles.size");
    CliRun tuned =
        CliRun.of("factor", "--grid", 4096, "--dimensions", 1, "--json", "--profile", FIXTURE);
    CliRun given =
        CliRun.of(
            "factor",
            "--grid",
            4096,
            "--dimensions",
            1,
            "--json",
            "--profile",
            FIXTURE,
            "--tile-size",
            300);

    assertThat(tuned.number("tiles.size")).isEqualTo(usual / 2);
    assertThat(tuned.err())
        .contains("warning: the profile is of another kind of machine (A processor for tests");
    assertThat(given.number("tiles.size")).isEqualTo(300);
  }

  @Test
  void aJobTakesTheProfilesTuningButKeepsItsSwitches() {
    Tuning switched = Tuning.DEFAULT.withMethods(false, false);
    var options =
        new JobOptions(TransportKind.LOOPBACK, 2, null, JobOptions.DEFAULT_PEER_TIMEOUT, switched);
    try (Job job = fixture().open(options)) {
      assertThat(job.endpoints())
          .extracting(Endpoint::tuning)
          .containsOnly(fixture().tuning().withMethods(false, false));
    }
  }

  @Test
  void theNetworkOfAnotherTransportIsLeftOutWithAWarning() {
    Profile overMpi = fixture().over(TransportKind.MPI);
    assertThat(overMpi.cost()).isEqualTo(CostModel.DEFAULT);
    assertThat(overMpi.tuning()).isEqualTo(Tuning.DEFAULT);
    assertThat(overMpi.tileScale()).isEqualTo(0.5);
    assertThat(fixture().warnings(TransportKind.MPI, 2))
        .anyMatch(text -> text.contains("measured over loopback"));
  }

  @Test
  void neitherTheProfileNorAnyMethodChangesABit() {
    String command = "solve --grid 900 --tile-size 150 --ranks 4 --threads 2 --rhs ones --json ";
    String all = "early-bird,online-trees,arrival-aware,shared-window,moldable";
    CliRun plain = CliRun.of((Object[]) (command + "--disable " + all).split(" "));
    CliRun tuned =
        CliRun.of((Object[]) (command + "--enable " + all + " --profile " + FIXTURE).split(" "));
    assertThat(tuned.text("logdet")).isEqualTo(plain.text("logdet"));
    assertThat(tuned.text("accuracy.residual")).isEqualTo(plain.text("accuracy.residual"));
  }

  @Test
  void replayTakesItsLinksFromTheProfile() {
    Path trace = folder.resolve("trace.json");
    assertThat(CliRun.of("factor", "--grid", 1024, "--tile-size", 128, "--trace", trace).exit())
        .isZero();
    double[] seconds =
        Stream.of("", " --profile " + FIXTURE, " --profile " + FIXTURE + " --ranks-per-host 400")
            .mapToDouble(
                more ->
                    CliRun.of(
                            (Object[]) ("replay " + trace + " --ranks 4 --json" + more).split(" "))
                        .number("predicted_seconds"))
            .toArray();

    // Each of the 7 steps from one diagonal tile to the next crosses a link of 20 ms.
    assertThat(seconds[1]).isGreaterThan(seconds[0]).isGreaterThan(7 * 0.019);
    assertThat(seconds[2]).isGreaterThan(seconds[1]);
  }
}
