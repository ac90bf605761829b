package dev.tilechol.comm.verbs;

import dev.tilechol.comm.endpoint.JobFailure;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import jnr.ffi.LibraryLoader;

/** An active port of an open RDMA device. */
public final class Port implements AutoCloseable {
  /** The environment variable that picks a device by name, or a port as {@code name:number}. */
  public static final String DEVICE_VARIABLE = "TILECHOL_VERBS_DEVICE";

  /** The environment variable that picks the address that RoCE uses. */
  public static final String GID_VARIABLE = "TILECHOL_VERBS_GID_INDEX";

  private static final int MAX_GID_INDEX = 255;

  final LibIbverbs verbs;
  final long context;
  final int number;
  final int lid;
  final int mtu;
  final long maxMessageBytes;
  final boolean isRoce;
  final int gidIndex;
  private final String device;

  private Port(
      LibIbverbs verbs, long context, String device, int number, MemorySegment state, String gid) {
    this.verbs = verbs;
    this.context = context;
    this.device = device;
    this.number = number;
    lid = (int) IbvField.LID.get(state);
    mtu = (int) IbvField.ACTIVE_MTU.get(state);
    maxMessageBytes = IbvField.MAX_MESSAGE.get(state);
    isRoce = IbvField.LINK_LAYER.get(state) == IbvConstants.LINK_LAYER_ETHERNET;
    gidIndex = !gid.isEmpty() ? Integer.parseInt(gid) : isRoce ? routableGid(device, number) : 0;
  }

  /**
   * Opens the first active port that the environment allows.
   *
   * @param rank this process's rank, for the failure
   * @throws JobFailure if there is none, or no library
   */
  @SuppressWarnings("restricted")
  public static Port open(Map<String, String> environment, int rank) {
    String wanted = environment.getOrDefault(DEVICE_VARIABLE, "");
    String gid = environment.getOrDefault(GID_VARIABLE, "");
    if (!gid.matches("\\d{0,3}")) {
      throw JobFailure.inTransport(rank, GID_VARIABLE + " must be a small number, not " + gid);
    }
    LibIbverbs verbs = load(rank);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment count = arena.allocate(ValueLayout.JAVA_INT);
      long list = verbs.getDeviceList(count.address());
      Optional<Port> found = Optional.empty();
      if (list != 0) {
        long bytes = (long) count.get(ValueLayout.JAVA_INT, 0) * Long.BYTES;
        long[] devices =
            MemorySegment.ofAddress(list).reinterpret(bytes).toArray(ValueLayout.JAVA_LONG);
        for (int i = 0; i < devices.length && found.isEmpty(); i++) {
          found = activePort(verbs, devices[i], wanted, gid, arena);
        }
        verbs.freeDeviceList(list);
      }
      return found.orElseThrow(() -> noDevice(wanted, rank));
    }
  }

  /** The device, the port and its kind, in one line. */
  public String description() {
    return device + " port " + number + (isRoce ? ", RoCE, GID " + gidIndex : ", InfiniBand");
  }

  @Override
  public void close() {
    verbs.closeDevice(context);
  }

  private static LibIbverbs load(int rank) {
    try {
      return LibraryLoader.create(LibIbverbs.class)
          .mapper((name, _) -> "ibv_" + name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT))
          .failImmediately()
          .load("libibverbs.so.1");
    } catch (LinkageError _) {
      throw JobFailure.inTransport(
          rank,
          "the RDMA library libibverbs.so.1 cannot be loaded. Install rdma-core (on Debian: apt install libibverbs1 ibverbs-providers), or use the MPI transport.");
    }
  }

  private static JobFailure noDevice(String wanted, int rank) {
    return JobFailure.inTransport(
        rank,
        "libibverbs finds no RDMA device with an active port"
            + (wanted.isEmpty() ? "" : " that matches " + DEVICE_VARIABLE + "=" + wanted)
            + ". The verbs transport needs an InfiniBand or RoCE card and its driver (on Debian: apt install ibverbs-providers); ibv_devinfo lists them. The MPI transport needs neither.");
  }

  private static Optional<Port> activePort(
      LibIbverbs verbs, long device, String wanted, String gid, Arena arena) {
    long context = verbs.openDevice(device);
    if (context == 0) {
      return Optional.empty();
    }
    String name = verbs.getDeviceName(device);
    MemorySegment about = IbvStruct.DEVICE_ATTR.allocate(arena);
    long ports =
        verbs.queryDevice(context, about.address()) == 0 ? IbvField.PORT_COUNT.get(about) : 0;
    for (int number = 1; number <= ports; number++) {
      MemorySegment state = IbvStruct.PORT_ATTR.allocate(arena);
      if ((wanted.isEmpty() || wanted.equals(name) || wanted.equals(name + ":" + number))
          && verbs.queryPort(context, number, state.address()) == 0
          && IbvField.PORT_STATE.get(state) == IbvConstants.PORT_ACTIVE) {
        return Optional.of(new Port(verbs, context, name, number, state, gid));
      }
    }
    verbs.closeDevice(context);
    return Optional.empty();
  }

  /** The first RoCE v2 address that is an IPv4 one; else 0, which is link-local. */
  private static int routableGid(String device, int number) {
    Path port = Path.of("/sys/class/infiniband", device, "ports", Integer.toString(number));
    return IntStream.rangeClosed(0, MAX_GID_INDEX)
        .filter(i -> holds(port.resolve("gid_attrs/types/" + i), "RoCE v2"))
        .filter(i -> holds(port.resolve("gids/" + i), "0000:0000:0000:0000:0000:ffff:"))
        .findFirst()
        .orElse(0);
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
