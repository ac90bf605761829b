package dev.tilechol.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.dag.schedule.Methods;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.profile.Switches;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MethodOptionsTest {
  @ParameterizedTest
  @EnumSource(Method.class)
  void eachSwitchReachesItsOwnFieldAndNoOther(Method method) {
    Switches one = Switches.parse("").with(method, true);
    assertThat(one.ofRuntime())
        .isEqualTo(
            new Methods(
                method == Method.EARLY_BIRD,
                method == Method.ONLINE_TREES,
                method == Method.MOLDABLE));
    assertThat(one.applyTo(Tuning.DEFAULT).arrivalAware())
        .isEqualTo(method == Method.ARRIVAL_AWARE);
    assertThat(one.applyTo(Tuning.DEFAULT).sharedWindow())
        .isEqualTo(method == Method.SHARED_WINDOW);
    assertThat(Switches.parse(one.text())).isEqualTo(one);
  }

  @Test
  void aTraceRecordsTheMethodsThatWereOn(@TempDir Path folder) {
    Path trace = folder.resolve("trace.json");
    CliRun.of(
        "factor",
        "--grid",
        9,
        "--trace",
        trace,
        "--enable",
        "online-trees",
        "--enable",
        "Moldable",
        "--disable",
        "early-bird,arrival-aware,shared-window");
    assertThat(trace).content().contains("\"ONLINE_TREES,MOLDABLE\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--enable moldable --disable moldable | both name moldable",
        "--disable late-bird | early-bird, online-trees, arrival-aware, shared-window or moldable"
      })
  void aContradictionOrAnUnknownNameIsRefused(String options, String message) {
    CliRun run = CliRun.of((Object[]) ("factor --grid 9 " + options).split(" "));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }
}
