package dev.tilechol.comm.verbs;

import static dev.tilechol.comm.verbs.IbvConstants.TRANSPORT_IB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerbsSetUpTest {
  private static final int IWARP = 1;
  private static final int EDR = 32;
  private static final int HDR = 64;
  private static final int NDR = 128;

  @TempDir Path sysfs;
  private final MockVerbs host = new MockVerbs();
  private final MockVerbs otherHost = new MockVerbs();

  @Test
  void theFastestPortThatCanConnectIsChosen() throws IOException {
    host.add("iwarp", IWARP, false, NDR);
    host.add("unaddressed", TRANSPORT_IB, true, NDR);
    host.add("storage", TRANSPORT_IB, true, EDR);
    giveAddress("storage");
    assertThat(open(host).description()).isEqualTo("storage port 1, RoCE, GID 3");

    host.add("fabric", TRANSPORT_IB, false, EDR);
    host.add("second_rail", TRANSPORT_IB, false, EDR);
    assertThat(open(host).description()).isEqualTo("fabric port 1, InfiniBand");

    host.add("faster", TRANSPORT_IB, true, HDR);
    giveAddress("faster");
    assertThat(open(host).description()).startsWith("faster");
    Port named = Port.open(host.library(), sysfs, Map.of(Port.DEVICE_VARIABLE, "storage:1"), 0);
    assertThat(named.description()).startsWith("storage");
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0", "1, 0, 1", "0, 1, 1"})
  void aConnectionHasAGlobalRouteIfEitherPortRequiresOne(int own, int other, int global) {
    IbvField.PORT_FLAGS.set(host.add("a", TRANSPORT_IB, false, EDR), own);
    IbvField.PORT_FLAGS.set(otherHost.add("b", TRANSPORT_IB, false, EDR), other);
    connect();
    assertThat(IbvField.IS_GLOBAL.get(host.pathRequests.getFirst())).isEqualTo(global);
  }

  @Test
  void portsOfDifferentNetworksAreRefused() {
    host.add("a", TRANSPORT_IB, false, EDR);
    otherHost.add("b", TRANSPORT_IB, true, EDR);
    assertThatThrownBy(this::connect)
        .hasMessageContainingAll("InfiniBand", "rank 1 is on RoCE", Port.DEVICE_VARIABLE);
  }

  @Test
  void withoutASharedQueueEachPeerGetsAsManyReceivesAsItsQueueHolds() {
    host.add("a", TRANSPORT_IB, false, EDR);
    host.hasSharedQueues = false;
    var queues = new QueuePairs(open(host), 1, 4);
    queues.create();

    assertThat(host.queuePairRequests).hasSize(3).allMatch(asked -> IbvField.SRQ.get(asked) == 0);
    long depth = IbvField.MAX_OWN_RECEIVES.get(host.queuePairRequests.getFirst());
    assertThat(depth).isPositive();
    for (int peer : new int[] {0, 2, 3}) {
      assertThat(IntStream.range(0, queues.receives()).mapToLong(queues::queueOfReceive))
          .filteredOn(queue -> queue == queues.queuePair(peer))
          .hasSize((int) depth);
    }
  }

  private void connect() {
    var queues = new QueuePairs(open(host), 0, 2);
    queues.connect(List.of(queues.create(), new QueuePairs(open(otherHost), 1, 2).create()));
  }

  private Port open(MockVerbs verbs) {
    return Port.open(verbs.library(), sysfs, Map.of(), 0);
  }

  private void giveAddress(String device) throws IOException {
    Path port = sysfs.resolve(device, "ports", "1");
    Files.writeString(
        Files.createDirectories(port.resolve("gid_attrs/types")).resolve("3"), "RoCE v2\n");
    Files.writeString(
        Files.createDirectories(port.resolve("gids")).resolve("3"),
        "0000:0000:0000:0000:0000:ffff:c000:0201\n");
  }
}
