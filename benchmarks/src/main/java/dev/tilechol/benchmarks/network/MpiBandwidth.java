package dev.tilechol.benchmarks.network;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Launch;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.benchmarks.speed.RankSpeed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Large messages over the MPI transport against the same MPI used directly, on one host. */
public final class MpiBandwidth implements Topic {
  private static final int LARGE_BYTES = 1 << 20;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    List<String> ranks =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Streams.class.getName());
    Launch launch = bench.median(Bench.under(RankSpeed.MPIRUN, ranks));
    for (int bytes : Streams.SIZES) {
      double raw = launch.number(bytes + ".raw");
      double ours = launch.number(bytes + ".ours");
      String name = (bytes >> 10) + " KiB messages: ";
      bench.figure(name + "raw MPI, GB/s", raw / 1e9);
      bench.figure(name + "message layer, GB/s", ours / 1e9);
      if (bytes >= LARGE_BYTES) {
        bench.atLeast(name + "message layer / raw MPI", ours / raw, 0.8);
      } else {
        bench.figure(name + "message layer / raw MPI", ours / raw);
      }
    }
  }
}
