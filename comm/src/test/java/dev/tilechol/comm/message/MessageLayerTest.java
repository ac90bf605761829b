package dev.tilechol.comm.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.comm.endpoint.Channel;
import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.comm.endpoint.Receiver;
import dev.tilechol.comm.loopback.LoopbackTransport;
import dev.tilechol.comm.loopback.NetworkStress;
import dev.tilechol.comm.transport.PacketTransport;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives three ranks by hand, on a clock that the test sets. */
class MessageLayerTest {
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1000 * MILLISECOND;
  private static final long TIMEOUT = 20 * SECOND;

  private long now = Long.MAX_VALUE - 5 * SECOND; // A clock's origin is arbitrary, so it may wrap.
  private final List<PacketTransport> ports =
      LoopbackTransport.connect(3, () -> now, new NetworkStress(0, 8, 0, 0));
  private final List<Rank> ranks = ports.stream().map(Rank::new).toList();

  private final class Rank implements Receiver {
    final MessageLayer layer;
    final Channel channel;
    final List<Long> arrivals = new ArrayList<>();
    final List<Integer> departed = new ArrayList<>();
    JobFailure failure;
    Error fault;

    Rank(PacketTransport port) {
      layer = new MessageLayer(port, FlowLimits.TINY, TIMEOUT, now, () -> {});
      channel = layer.open(this);
    }

    @Override
    public void receive(int source, ByteBuffer message) {
      if (fault != null) {
        throw fault;
      }
      arrivals.add(now);
    }

    @Override
    public void left(int peer) {
      departed.add(peer);
    }

    @Override
    public void failed(JobFailure cause) {
      failure = cause;
    }
  }

  @AfterEach
  void free() {
    ranks.forEach(rank -> rank.layer.free());
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 5000, 20_000})
  void aStalledReceiverPushesBackAndLosesNothing(int bytes) {
    int posted = 0;
    while (posted < 100 && ranks.get(0).channel.tryPost(1, bytes, MessageLayerTest::fill)) {
      posted++;
      settle(0, 2);
    }
    assertThat(posted).isBetween(1, 13);
    for (int forced = 0; forced < 30; forced++) {
      ranks.get(0).channel.post(1, bytes, MessageLayerTest::fill);
    }
    settle(0, 1, 2);
    assertThat(ranks.get(1).arrivals).hasSize(posted + 30);
    assertThat(ranks.get(0).channel.tryPost(1, bytes, MessageLayerTest::fill)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8000, 30_000})
  void anEmulatedLinkTakesTheTimeThatItsModelGives(int bytes) {
    var link = new Link(5 * MILLISECOND, 1e6);
    ports.forEach(port -> port.emulate(link));
    long start = now;
    ranks.get(0).channel.post(1, bytes, MessageLayerTest::fill);
    run(100 * MILLISECOND, MILLISECOND / 10, 0, 1, 2);
    // The model leaves out the header, which takes less than one step.
    assertThat(ranks.get(1).arrivals.getFirst() - start - link.transferNanos(bytes))
        .isBetween(0L, MILLISECOND / 10);

    ports.forEach(port -> port.emulate(Link.IDEAL));
    ranks.get(0).channel.post(1, bytes, MessageLayerTest::fill);
    settle(0, 1, 2);
    assertThat(ranks.get(1).arrivals).hasSize(2);
  }

  @Test
  void ranksThatOnlyComputeAreNotTakenForDead() {
    run(10 * TIMEOUT, SECOND, 0, 1, 2);
    assertThat(ranks).allMatch(rank -> rank.failure == null);
  }

  @Test
  void aSilentRankEndsTheOthersSoonAfterTheTimeout() {
    run(TIMEOUT, SECOND, 0, 2);
    assertThat(ranks.get(0).failure).isNull();
    run(TIMEOUT / 5, SECOND, 0, 2);
    for (Rank survivor : List.of(ranks.get(0), ranks.get(2))) {
      assertThat(survivor.failure).hasMessageContainingAll("rank 1 has not answered", "for 20 s");
      assertThat(survivor.failure.rank()).isEqualTo(1);
      assertThat(survivor.failure.exitCode()).isEqualTo(5);
      survivor.layer.beginClose();
    }
    run(MessageLayer.LINGER_NANOS + SECOND, SECOND, 0, 2);
    assertThat(ranks.get(0).layer.isFinished()).isTrue();
  }

  @Test
  void aJobThatWasSuspendedAsAWholeCarriesOn() {
    run(3 * SECOND, SECOND, 0, 1, 2);
    now += 50 * TIMEOUT;
    run(2 * TIMEOUT, SECOND, 0, 1, 2);
    assertThat(ranks).allMatch(rank -> rank.failure == null);
  }

  @Test
  void aRankThatClosesFirstWaitsForTheOthersAndItsMessagesArrive() {
    ranks.get(0).channel.post(1, 50_000, MessageLayerTest::fill);
    ranks.get(0).layer.beginClose();
    run(3 * TIMEOUT, SECOND, 0, 1, 2);
    assertThat(ranks.get(1).arrivals).hasSize(1);
    assertThat(ranks.get(1).departed).containsExactly(0);
    assertThat(ranks.get(0).layer.isFinished()).isFalse();

    ranks.forEach(rank -> rank.layer.beginClose());
    settle(0, 1, 2);
    assertThat(ranks).allMatch(rank -> rank.layer.isFinished() && rank.failure == null);
  }

  @Test
  void aChannelThatADepartedRankNeverOpenedFails() {
    ranks.get(2).layer.beginClose();
    settle(0, 1, 2);
    ranks.get(0).layer.open(ranks.get(0));
    settle(0, 1, 2);
    assertThat(ranks.get(1).failure).hasMessageContaining("rank 2 left the job");
  }

  @Test
  void aReceiverThatRunsOutOfMemoryEndsEveryRank() {
    ranks.get(1).fault = new OutOfMemoryError();
    ranks.get(0).channel.post(1, 1, MessageLayerTest::fill);
    settle(0, 1, 2);
    assertThat(ranks).allMatch(rank -> rank.failure.exitCode() == 4 && rank.failure.rank() == 1);
    assertThatThrownBy(() -> ranks.get(2).layer.open(ranks.get(2))).isInstanceOf(JobFailure.class);
  }

  @Test
  void aFailedRankStaysUntilABusyOneHasClosedOrDied() {
    ranks.get(1).layer.fail(new JobFailure(1, 2, "unreadable"));
    ranks.get(1).layer.beginClose();
    ranks.get(2).layer.beginClose();
    run(3 * TIMEOUT, SECOND, 0, 1, 2);
    assertThat(ranks).noneMatch(rank -> rank.layer.isFinished());

    run(TIMEOUT + 2 * SECOND, SECOND, 0, 1);
    run(TIMEOUT + 2 * SECOND, SECOND, 2);
    assertThat(ranks.get(2).layer.isFinished()).isTrue();
    assertThat(ranks.get(1).layer.isFinished()).isFalse();
    ranks.get(0).layer.beginClose();
    run(MessageLayer.LINGER_NANOS + SECOND, SECOND, 0, 1);
    assertThat(ranks).allMatch(rank -> rank.layer.isFinished());
  }

  @Test
  void anAbortGetsThroughWhenEveryPacketIsStuck() {
    for (int i = 0; i < 30; i++) {
      ranks.get(0).channel.post(1, 5000, MessageLayerTest::fill);
    }
    settle(0, 2);
    ranks.get(0).layer.fail(new JobFailure(0, 2, "unreadable"));
    settle(0, 2);
    assertThat(ranks.get(2).failure).hasMessage("unreadable");
  }

  @Test
  void aWriterThatFallsShortSendsNothingAndKeepsNoPacket() {
    Channel channel = ranks.get(0).channel;
    for (int i = 0; i < 5; i++) {
      assertThatThrownBy(() -> channel.tryPost(1, 100, out -> out.putInt(1)))
          .hasMessage("a message of 100 bytes was given 4");
    }
    settle(0, 1, 2);
    assertThat(ranks.get(1).arrivals).isEmpty();
  }

  @Test
  void aMulticastBodysBufferIsFreedByAFailedWriterAndByClosing() {
    Channel channel = ranks.get(0).channel;
    var writes = new AtomicInteger();
    for (int i = 0; i < 5; i++) {
      MulticastBody broken = channel.multicastBody(15_000, out -> out.putInt(1));
      assertThatThrownBy(() -> broken.tryPost(1, 0, _ -> {})).hasMessageEndingWith("was given 4");
      try (MulticastBody multicastBody =
          channel.multicastBody(
              15_000, out -> out.position(15_000).put(0, (byte) writes.incrementAndGet()))) {
        assertThat(multicastBody.tryPost(1, 0, _ -> {})).isTrue();
        assertThat(multicastBody.tryPost(2, 0, _ -> {})).isTrue();
      }
      settle(0, 1, 2);
    }
    // The pool can keep one such body, so each must have made room for the next.
    assertThat(writes).hasValue(5);
    assertThat(ranks.get(1).arrivals).hasSize(5);
    assertThat(ranks.get(2).arrivals).hasSize(5);
  }

  private static void fill(ByteBuffer out) {
    out.position(out.limit());
  }

  private void run(long nanos, long stepNanos, int... alive) {
    settle(alive);
    for (long passed = 0; passed < nanos; passed += stepNanos) {
      now += stepNanos;
      settle(alive);
    }
  }

  /** Lets the given ranks make progress until none has anything to do. */
  private void settle(int... alive) {
    int events;
    do {
      events = 0;
      for (int rank : alive) {
        events += ranks.get(rank).layer.progress(now);
      }
    } while (events > 0);
  }
}
