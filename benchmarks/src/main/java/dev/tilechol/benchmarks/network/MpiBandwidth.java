package dev.tilechol.benchmarks.network;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;

/**
 * Large messages over the MPI transport, with no shared window, against the same MPI used directly.
 */
public final class MpiBandwidth implements Topic {
  private static final int LARGE_BYTES = 1 << 20;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    FinishedProcess launch =
        bench.median(RankPrograms.underMpi(2, RankPrograms.java(Streams.class)));
    for (int bytes : Streams.SIZES) {
      double raw = launch.number(bytes + " raw huge");
      double ours = launch.number(bytes + " ours");
      String name = (bytes >> 10) + " KiB messages: ";
      bench.figure(name + "raw MPI from ordinary pages, GB/s", launch.number(bytes + " raw") / 1e9);
      bench.figure(name + "raw MPI from huge pages, as the layer's are, GB/s", raw / 1e9);
      bench.figure(name + "message layer, GB/s", ours / 1e9);
      if (bytes >= LARGE_BYTES) {
        bench.atLeast(name + "message layer / raw MPI from huge pages", ours / raw, 0.8);
      } else {
        bench.figure(name + "message layer / raw MPI from huge pages", ours / raw);
      }
    }
  }
}
