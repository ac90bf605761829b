package dev.tilechol.comm.verbs;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * An active port, as its device describes it.
 *
 * @param needsGrh whether packets need a global route header, as on RoCE and on virtual functions
 * @param ipv4Gid the first RoCE v2 address that is an IPv4 one
 */
record PortOffer(
    long device,
    String deviceName,
    int number,
    int lid,
    int mtu,
    long maxMessageBytes,
    boolean isRoce,
    boolean needsGrh,
    double gigabits,
    OptionalInt ipv4Gid) {

  /** Hosts also have slower ports for storage or management, and Ethernet ones with no address. */
  static final Comparator<PortOffer> LIKELIEST_FABRIC =
      Comparator.comparing((PortOffer port) -> !port.isRoce || port.ipv4Gid.isPresent())
          .thenComparingDouble(PortOffer::gigabits)
          .thenComparing(port -> !port.isRoce);

  private static final int MAX_GID_INDEX = 255;

  /** What each bit of active_width and active_speed stands for. */
  private static final double[] LANES = {1, 4, 8, 12, 2};

  private static final double[] GIGABITS_PER_LANE = {2.5, 5, 10, 10, 14, 25, 50, 100};

  /** Reads a struct ibv_port_attr, and the addresses that the kernel lists under {@code sysfs}. */
  static PortOffer of(long device, String name, int number, MemorySegment state, Path sysfs) {
    boolean roce = IbvField.LINK_LAYER.get(state) == IbvConstants.LINK_LAYER_ETHERNET;
    return new PortOffer(
        device,
        name,
        number,
        (int) IbvField.LID.get(state),
        (int) IbvField.ACTIVE_MTU.get(state),
        IbvField.MAX_MESSAGE.get(state),
        roce,
        roce || (IbvField.PORT_FLAGS.get(state) & IbvConstants.QPF_GRH_REQUIRED) != 0,
        decode(IbvField.ACTIVE_WIDTH.get(state), LANES)
            * decode(IbvField.ACTIVE_SPEED.get(state), GIGABITS_PER_LANE),
        roce ? ipv4Gid(sysfs.resolve(name, "ports", "" + number)) : OptionalInt.empty());
  }

  private static double decode(long bit, double[] meanings) {
    int index = Long.numberOfTrailingZeros(bit);
    return index < meanings.length ? meanings[index] : 1;
  }

  private static OptionalInt ipv4Gid(Path port) {
    return IntStream.rangeClosed(0, MAX_GID_INDEX)
        .filter(i -> holds(port.resolve("gid_attrs/types/" + i), "RoCE v2"))
        .filter(i -> holds(port.resolve("gids/" + i), "0000:0000:0000:0000:0000:ffff:"))
        .findFirst();
  }

  private static boolean holds(Path file, String prefix) {
    try {
      return Files.readString(file).startsWith(prefix);
    } catch (IOException _) {
      // The kernel refuses to show entries that are not in use.
      return false;
    }
  }
}
