package dev.tilechol.benchmarks.network;

import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.Exchange;
import dev.tilechol.comm.endpoint.Exchange.Offset;
import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * The ranks of {@link CollectiveSpeed}. A collective is timed from the last rank's entry to the
 * last rank's exit, on the one clock of their host.
 */
public final class CollectiveRanks {
  static final List<Integer> BLOCKS = List.of(8, 64, 512, 4096);
  static final List<Integer> LENGTHS = List.of(8, 512);
  static final Link LINK = new Link(500_000, 1e9);

  private static final int ROWS = 4;
  private static final int LATE_RANK = 5;
  private static final long LATE_NANOS = 20_000_000;
  private static final int COMPILING_BARRIERS = 200;
  private static final int WARM_UPS = 6;
  private static final int REPEATS = 21;

  private interface Step {
    void run() throws InterruptedException;
  }

  private final Endpoint endpoint;
  private final Collectives all;
  private final Map<String, Object> figures = new LinkedHashMap<>();

  private CollectiveRanks(Endpoint endpoint) {
    this.endpoint = endpoint;
    all = endpoint.collectives();
  }

  /** Prints JSON. The arguments are "sums" or "exchanges", and the ranks of this process. */
  public static void main(String[] arguments) throws InterruptedException {
    boolean sums = arguments[0].equals("sums");
    int ranks = Integer.parseInt(arguments[1]);
    try (Job job = ranks > 1 ? Job.open(JobOptions.loopback(ranks)) : RankPrograms.openMpi(true)) {
      List<Thread> threads = new ArrayList<>();
      for (Endpoint endpoint : job.endpoints()) {
        if (sums && ranks > 1) {
          endpoint.emulate(LINK);
        }
        threads.add(Thread.ofPlatform().start(() -> new CollectiveRanks(endpoint).measure(sums)));
      }
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  private void measure(boolean sums) {
    try {
      for (int i = 0; i < COMPILING_BARRIERS; i++) {
        all.barrier();
      }
      if (sums) {
        sums();
      } else {
        exchanges();
      }
    } catch (InterruptedException | RuntimeException e) {
      endpoint.abort(JobFailure.INTERNAL, e.toString());
      throw new IllegalStateException(e);
    }
    if (endpoint.rank() == 0) {
      RankPrograms.printJson(figures);
    }
  }

  private void exchanges() throws InterruptedException {
    List<Offset> around = new ArrayList<>();
    for (int place = 0; place < 9; place++) {
      around.add(new Offset(place / 3 - 1, place % 3 - 1));
    }
    around.remove(new Offset(0, 0));
    for (int block : BLOCKS) {
      exchange("all-to-all " + block, endpoint.size() * block, way -> all.allToAll(block, way));
      exchange(
          "neighbourhood " + block,
          around.size() * block,
          way -> all.neighbourhood(ROWS, around, block, way));
    }
  }

  private void exchange(String name, int bytes, Function<Routing, Exchange> setUp)
      throws InterruptedException {
    List<Step> ways = new ArrayList<>();
    for (Routing routing : List.of(Routing.DIRECT, Routing.COMBINED)) {
      double[] nanos = new double[WARM_UPS + REPEATS];
      Exchange[] plans = new Exchange[nanos.length];
      for (int i = 0; i < nanos.length; i++) {
        long start = System.nanoTime();
        plans[i] = setUp.apply(routing);
        nanos[i] = (double) (System.nanoTime() - start);
      }
      figures.put(name + " set-up " + ways.size(), RankPrograms.median(nanos, WARM_UPS));
      byte[] send = new byte[bytes];
      byte[] receive = new byte[bytes];
      ways.add(() -> plans[0].run(send, receive));
    }
    time(name, 0, ways);
  }

  private void sums() throws InterruptedException {
    for (int length : LENGTHS) {
      double[] values = new double[length];
      Route fixed = endpoint.tuning().sums().forBytes((long) Double.BYTES * length).through(0);
      for (long late : new long[] {0, LATE_NANOS}) {
        String name = "reduce " + length + " " + (late > 0);
        time(
            "all-" + name,
            late,
            List.of(() -> all.allReduce(values, fixed), () -> all.allReduce(values)));
        figures.put("lateness " + (late > 0), all.latenessNanos(length)[LATE_RANK]);
        figures.put("all-" + name + " route", all.allReduceRoute(length));
        time(name, late, List.of(() -> all.reduce(0, values, fixed), () -> all.reduce(0, values)));
        figures.put(name + " route", all.reduceRoute(0, length));
      }
    }
  }

  /** The ways take turns, and their medians are named by their indices. */
  private void time(String name, long lateNanos, List<Step> ways) throws InterruptedException {
    long[] latest = new long[2 * ways.size() * (WARM_UPS + REPEATS)];
    ByteBuffer own = ByteBuffer.allocate(Long.BYTES * latest.length);
    for (int turn = 0; own.hasRemaining(); turn++) {
      all.barrier();
      LockSupport.parkNanos(endpoint.rank() == LATE_RANK ? lateNanos : 0);
      own.putLong(System.nanoTime());
      ways.get(turn % ways.size()).run();
      own.putLong(System.nanoTime());
    }
    Arrays.fill(latest, Long.MIN_VALUE);
    for (byte[] times : all.allGather(own.array())) {
      ByteBuffer theirs = ByteBuffer.wrap(times);
      Arrays.setAll(latest, i -> Math.max(latest[i], theirs.getLong(i * Long.BYTES)));
    }
    for (int way = 0; way < ways.size(); way++) {
      double[] nanos = new double[WARM_UPS + REPEATS];
      for (int i = 0; i < nanos.length; i++) {
        int entry = 2 * (i * ways.size() + way);
        nanos[i] = (double) (latest[entry + 1] - latest[entry]);
      }
      figures.put(name + " " + way, RankPrograms.median(nanos, WARM_UPS));
    }
  }
}
