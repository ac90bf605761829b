package dev.tilechol.cli.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.StandardOutput;
import dev.tilechol.comm.mpi.MpiLibrary;
import dev.tilechol.comm.verbs.Port;
import dev.tilechol.tlr.simd.Simd;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DoctorTest {
  private static Result doctor(Map<String, String> environment) {
    var out = new StandardOutput(OutputStream.nullOutputStream(), false);
    var err = new PrintWriter(Writer.nullWriter());
    return new DoctorCommand(environment)
        .run(new Console(InputStream.nullInputStream(), out, err, false, 0));
  }

  private static CliRun json(Result result) {
    return new CliRun(0, result.toJson(), "");
  }

  @Test
  void itGivesJavaVectorsCoresAndHeap() {
    CliRun run = CliRun.of("doctor", "--json");
    assertThat(run.text("java")).isEqualTo(Runtime.version().toString());
    assertThat(run.number("simd")).isEqualTo(Simd.bits());
    assertThat(run.number("cores")).isEqualTo(Runtime.getRuntime().availableProcessors());
    assertThat(run.number("heap_bytes")).isEqualTo((double) Runtime.getRuntime().maxMemory());
  }

  @Test
  void eachNetworkThatCannotBeUsedGetsItsOwnCause() {
    Result result = doctor(Map.of(MpiLibrary.VARIABLE, "/no/libmpi.so", Port.GID_VARIABLE, "x"));

    assertThat(json(result).text("mpi.available")).isEqualTo("false");
    assertThat(json(result).text("mpi.detail")).contains("/no/libmpi.so", "Correct the path");
    assertThat(json(result).text("verbs.available")).isEqualTo("false");
    assertThat(json(result).text("verbs.detail")).contains("must be a small number, not x");
    assertThat(result.toText())
        .containsPattern("MPI +not available")
        .contains("MPI: the MPI library /no/libmpi.so");
  }

  @Test
  void aLibraryThatLoadsButIsNoMpiIsNotAvailable() {
    Path other = Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("zip"));
    CliRun run = json(doctor(Map.of(MpiLibrary.VARIABLE, other.toString())));

    assertThat(run.text("mpi.available")).isEqualTo("false");
    assertThat(run.text("mpi.detail")).contains("is not a library of MPI 3");
  }

  @Test
  void aNetworkThatIsFoundIsNamed() {
    var result = new Result();
    DoctorCommand.addNetwork(result, "mpi", "MPI", () -> "Open MPI v5");

    assertThat(json(result).fields())
        .isEqualTo(Map.of("mpi.available", "true", "mpi.detail", "Open MPI v5"));
    assertThat(result.toText()).isEqualTo("MPI  Open MPI v5\n");
  }
}
