package dev.tilechol.comm.job;

import static dev.tilechol.comm.job.Clauses.check;
import static dev.tilechol.comm.job.Clauses.pattern;
import static dev.tilechol.comm.job.Clauses.peers;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.MulticastBody;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The clauses of the {@link Contract} on bodies that are shared, borrowed or relayed. */
enum MulticastBodyContract implements RankRunner.Program {
  A_BODY_THAT_CAN_BE_KEPT_IS_WRITTEN_ONCE {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      // Even the least pool can keep the second. The last is past the window, and any pool's half.
      int[] sizes = {10, 15_001, (int) MulticastBody.MOST_KEPT_BYTES + 1};
      var arrivals =
          new CountingReceiver(
              (source, message) -> {
                check(message.getInt() == endpoint.rank(), "this rank's own head");
                check(
                    message.equals(ByteBuffer.wrap(pattern(source, message.remaining()))),
                    "the body");
              });
      int[] peers = peers(endpoint);
      try (Channel channel = endpoint.open(arrivals)) {
        for (int size : sizes) {
          var writes = new AtomicInteger();
          Consumer<ByteBuffer> body =
              out -> {
                writes.incrementAndGet();
                out.put(pattern(endpoint.rank(), size));
              };
          try (MulticastBody multicastBody = channel.multicastBody(size, body)) {
            for (int peer : peers) {
              arrivals.retry(
                  () -> multicastBody.tryPost(peer, Integer.BYTES, out -> out.putInt(peer)));
            }
          }
          long places = IntStream.of(peers).mapToObj(endpoint::sharesWindowWith).distinct().count();
          check(writes.get() == (size == sizes[1] ? places : peers.length), "one copy if kept");
        }
        arrivals.await(sizes.length * peers.length);
      }
    }
  },

  A_BORROWED_MESSAGE_STAYS_INTACT_UNTIL_IT_IS_GIVEN_BACK {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      // Together they are more than the window.
      int messages = 20;
      int size = 1 << 20;
      var borrower = new Borrower();
      try (Channel channel = endpoint.open(borrower)) {
        endpoint.collectives().barrier();
        int next = (endpoint.rank() + 1) % endpoint.size();
        Runnable postAll =
            () -> {
              for (int length = size; length < size + messages; length++) {
                byte[] bytes = pattern(endpoint.rank(), length);
                channel.post(next, length, out -> out.put(bytes));
              }
            };
        Thread poster = Thread.ofPlatform().daemon().start(postAll);
        for (int i = 0; i < messages; i++) {
          Borrower.Loan loan = borrower.next();
          ByteBuffer expected = ByteBuffer.wrap(pattern(loan.source(), loan.body().remaining()));
          check(loan.body().equals(expected), "same bytes");
          loan.giveBack().run();
        }
        poster.join();
      }
    }
  },

  A_BORROWED_BODY_OUTLASTS_THE_MESSAGES_AFTER_IT {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      byte[] body = pattern(0, 100_000);
      int next = (endpoint.rank() + 1) % endpoint.size();
      var borrower = new Borrower();
      try (Channel channel = endpoint.open(borrower)) {
        endpoint.collectives().barrier();
        try (MulticastBody multicastBody =
            channel.multicastBody(body.length, out -> out.put(body))) {
          check(
              multicastBody.tryPost(next, Long.BYTES, out -> out.putLong(4711)),
              "room for one message");
        }
        Borrower.Loan loan = borrower.next();
        // These pass through every packet that a transport keeps for receiving.
        for (int i = 0; i < 200; i++) {
          endpoint.collectives().allGather(new byte[60]);
        }
        check(loan.head().getLong() == 4711, "the same head");
        check(loan.body().equals(ByteBuffer.wrap(body)), "the same body");
        loan.giveBack().run();
      }
    }
  },

  A_BODY_IS_RELAYED_FROM_THE_BUFFER_THAT_IT_CAME_IN {
    @Override
    public void run(Endpoint endpoint) throws InterruptedException {
      byte[] body = pattern(endpoint.rank(), 15_000);
      int next = (endpoint.rank() + 1) % endpoint.size();
      var borrower = new Borrower();
      try (Channel channel = endpoint.open(borrower)) {
        endpoint.collectives().barrier();
        channel.post(next, body.length, out -> out.put(body));
        Borrower.Loan loan = borrower.next();
        try (MulticastBody back = channel.relay(loan.body())) {
          loan.giveBack().run();
          boolean inWindow = endpoint.sharesWindowWith(loan.source());
          check((back == null) == inWindow, "a relay unless in a window");
          endpoint.collectives().barrier();
          while (back != null
              && !back.tryPost(loan.source(), Long.BYTES, out -> out.putLong(4711))) {
            Thread.sleep(1);
          }
          if (!endpoint.sharesWindowWith(next)) {
            Borrower.Loan echo = borrower.next();
            check(echo.head().getLong() == 4711, "the new head");
            check(echo.body().equals(ByteBuffer.wrap(body)), "the same body");
            echo.giveBack().run();
          }
        }
      }
    }
  }
}
