package dev.tilechol.comm.job;

import static dev.tilechol.comm.job.Clauses.check;
import static dev.tilechol.comm.job.Clauses.pattern;
import static dev.tilechol.comm.job.Clauses.peers;

import dev.tilechol.comm.clock.ClockFit;
import dev.tilechol.comm.clock.SynchronizedClock;
import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Traffic;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.instrumentation.time.Clock;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What every transport must do, as programs that all ranks run. JUnit runs them over loopback;
 * {@link #main} runs them under a launcher, with nothing but the product on the class path.
 */
public enum Contract implements RankRunner.Program {
  EVERY_SIZE_ARRIVES_INTACT {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      // The last size is past the 8 MiB that Soft-RoCE writes in one piece.
      int[] sizes = {0, 1, 63, 64, 65, 8191, 8192, 8193, 100_003, (8 << 20) + 4099};
      int next = (endpoint.rank() + 1) % endpoint.size();
      int previous = (endpoint.rank() + endpoint.size() - 1) % endpoint.size();
      BlockingQueue<Integer> intact = new LinkedBlockingQueue<>();
      var arrivals =
          new CountingReceiver(
              (source, message) -> {
                int length = message.remaining();
                check(message.equals(ByteBuffer.wrap(pattern(source, length))), "same bytes");
                check(source == previous, "the right source");
                intact.add(length);
              });
      Traffic before = endpoint.traffic();
      try (Channel channel = endpoint.open(arrivals)) {
        for (int size : sizes) {
          channel.post(next, size, out -> out.put(pattern(endpoint.rank(), size)));
        }
        arrivals.await(sizes.length);
      }
      check(Arrays.equals(intact.stream().mapToInt(i -> i).sorted().toArray(), sizes), "all sizes");
      Traffic after = endpoint.traffic();
      check(after.bytes() - before.bytes() == IntStream.of(sizes).sum(), "bytes counted");
      check(after.immediate() - before.immediate() == 4, "four immediate messages");
      check(after.buffered() - before.buffered() == 3, "three buffered messages");
      int shared = endpoint.sharesWindowWith(next) ? 3 : 0;
      check(after.shared() - before.shared() == shared, "the rest through any window");
      check(after.direct() - before.direct() == 3 - shared, "the rest direct without one");
    }
  },

  THE_THRESHOLD_OF_PACKETS_CAN_BE_MOVED {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      int next = (endpoint.rank() + 1) % endpoint.size();
      int previous = (endpoint.rank() + endpoint.size() - 1) % endpoint.size();
      int[] sizes = {65, 8193, 2 * 8176, 65_536};
      for (int threshold : new int[] {64, 65_536}) {
        endpoint.tune(endpoint.tuning().withMaxBufferedBytes(threshold));
        long before = endpoint.traffic().buffered();
        for (int size : sizes) {
          // The collectives' header takes eight bytes.
          endpoint.collectives().send(next, pattern(endpoint.rank(), size - 8));
        }
        for (int size : sizes) {
          byte[] arrived = endpoint.collectives().receive(previous);
          check(Arrays.equals(arrived, pattern(previous, size - 8)), "same bytes");
        }
        check(endpoint.traffic().buffered() - before == (threshold == 64 ? 0 : 4), "the protocol");
      }
    }
  },

  A_FLOOD_FROM_MANY_THREADS_ARRIVES_ONCE {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      int threads = 3;
      int each = 150;
      int[] sizes = {4, 700, 9000};
      Set<List<Integer>> seen = ConcurrentHashMap.newKeySet();
      var arrivals =
          new CountingReceiver(
              (source, message) -> {
                int number = message.getInt();
                check(seen.add(List.of(source, number)), "no message twice");
                check(message.limit() == sizes[number % 3], "the length that was sent");
              });
      try (Channel channel = endpoint.open(arrivals)) {
        List<Thread> posters = new ArrayList<>();
        for (int t = 0; t < threads; t++) {
          int first = t * each;
          Runnable flood =
              () -> {
                for (int i = first; i < first + each; i++) {
                  int number = i;
                  for (int peer : peers(endpoint)) {
                    arrivals.retry(
                        () ->
                            channel.tryPost(
                                peer,
                                sizes[number % 3],
                                out -> out.putInt(number).position(out.limit())));
                  }
                }
              };
          posters.add(Thread.ofPlatform().daemon().start(flood));
        }
        for (Thread poster : posters) {
          poster.join();
        }
        arrivals.await(threads * each * (endpoint.size() - 1));
      }
    }
  },

  REPLIES_FROM_A_RECEIVER_NEVER_DEADLOCK {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      int requests = 300;
      Channel[] channel = new Channel[1];
      var arrivals =
          new CountingReceiver(
              (source, message) -> {
                if (message.remaining() == Integer.BYTES) {
                  channel[0].post(source, message.getInt(), out -> out.position(out.limit()));
                }
              });
      try (Channel opened = endpoint.open(arrivals)) {
        channel[0] = opened;
        endpoint.collectives().barrier();
        for (int i = 0; i < requests; i++) {
          int replyBytes = i % 10 == 0 ? 20_000 : 5000;
          opened.post((endpoint.rank() + 1) % endpoint.size(), 4, out -> out.putInt(replyBytes));
        }
        arrivals.await(2 * requests);
      }
    }
  },

  EARLY_MESSAGES_WAIT_AND_LATE_ONES_ARE_DROPPED {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      var late = new CountingReceiver((_, _) -> check(false, "nothing on a closed channel"));
      var early =
          new CountingReceiver((_, message) -> check(message.get() == 7, "the early message"));
      Channel first = endpoint.open(late);
      if (endpoint.rank() != 0) {
        first.close();
      }
      endpoint.collectives().barrier();
      if (endpoint.rank() == 0) {
        try (first;
            Channel second = endpoint.open(early)) {
          for (int peer : peers(endpoint)) {
            for (int size : new int[] {1, 1000, 50_000}) {
              first.post(peer, size, out -> out.position(size));
              second.post(peer, size, out -> out.put((byte) 7).position(size));
            }
          }
        }
      }
      endpoint.collectives().barrier();
      if (endpoint.rank() != 0) {
        try (Channel _ = endpoint.open(early)) {
          early.await(3);
        }
      }
    }
  },

  COLLECTIVES_AND_CLOCKS_WORK {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      Collectives all = endpoint.collectives();
      double[] sums = new double[3000];
      Arrays.setAll(sums, i -> i * (endpoint.rank() + 1.0));
      all.allReduce(sums);
      check(sums[2999] == 2999.0 * endpoint.size() * (endpoint.size() + 1) / 2, "the sum");

      ClockFit fit = new SynchronizedClock(endpoint, Clock.SYSTEM).synchronize();
      byte[] sent = all.broadcast(0, ByteBuffer.allocate(8).putLong(System.nanoTime()).array());
      long arrived = fit.toGlobal(System.nanoTime());
      check(arrived + fit.errorNanos() >= ByteBuffer.wrap(sent).getLong(), "no time travel");
    }
  },

  NULL_CHECKS_SURVIVE_THE_NETWORKS_LIBRARIES {
    @Override
    public void run(Endpoint endpoint) {
      // Compiled code finds a null by SIGSEGV, so a library that has taken the signal kills it
      // here.
      String[] texts = new String[200_000];
      Arrays.fill(texts, 0, texts.length - 1, "a");
      long letters = 0;
      for (int round = 0; round < 5; round++) {
        for (String text : texts) {
          letters += lengthOrZero(text);
        }
      }
      check(letters == 5L * (texts.length - 1), "every letter");
    }

    private static int lengthOrZero(String text) {
      try {
        return text.length();
      } catch (RuntimeException _) {
        return 0;
      }
    }
  },

  AN_ABORT_REACHES_EVERY_RANK {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      int last = endpoint.size() - 1;
      String message = "row 17 is to blame: " + "é".repeat(500);
      try {
        endpoint.collectives().barrier();
        if (endpoint.rank() == last) {
          endpoint.abort(3, message);
        }
        endpoint.collectives().receive((endpoint.rank() + 1) % endpoint.size());
        check(false, "no message");
      } catch (JobFailure failure) {
        check(failure.rank() == last && failure.exitCode() == 3, "the rank and the code");
        check(message.equals(failure.getMessage()), "the message");
      }
    }
  };

  /** These and those of {@link MulticastBodyContract}. */
  static List<RankRunner.Program> clauses() {
    return Stream.<RankRunner.Program>concat(
            Stream.of(MulticastBodyContract.values()), Stream.of(values()))
        .toList();
  }

  /** The one argument is the transport. Over MPI, all is checked with a window and without. */
  public static void main(String[] arguments) throws InterruptedException {
    var options =
        new JobOptions(
            TransportKind.valueOf(arguments[0].toUpperCase(Locale.ROOT)),
            1,
            null,
            Duration.ofMinutes(2));
    boolean hadWindow = false;
    for (RankRunner.Program clause : clauses()) {
      Job job = Job.open(options);
      Endpoint own = job.endpoints().getFirst();
      hadWindow = own.sharesWindowWith((own.rank() + 1) % own.size());
      RankRunner.run(job, clause);
      if (hadWindow) {
        // One rank that does without is enough.
        Tuning tuning = Tuning.DEFAULT.withMethods(true, own.rank() != 1);
        Job plain =
            Job.open(
                new JobOptions(
                    options.transport(),
                    options.loopbackRanks(),
                    options.rendezvous(),
                    options.peerTimeout(),
                    tuning));
        check(!plain.endpoints().getFirst().sharesWindowWith(0), "no window");
        RankRunner.run(plain, clause);
      }
    }
    System.out.println(
        "rank %s kept the contract %s a window"
            .formatted(Launch.current().rank(), hadWindow ? "with and without" : "without"));
  }
}
