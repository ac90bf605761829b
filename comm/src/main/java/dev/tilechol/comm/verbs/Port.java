package dev.tilechol.comm.verbs;

import dev.tilechol.comm.endpoint.JobFailure;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jnr.ffi.LibraryLoader;

/** An active port of an open RDMA device. */
public final class Port implements AutoCloseable {
  /** The environment variable that picks a device by name, or a port as {@code name:number}. */
  public static final String DEVICE_VARIABLE = "TILECHOL_VERBS_DEVICE";

  /** The environment variable that picks the address that RoCE uses. */
  public static final String GID_VARIABLE = "TILECHOL_VERBS_GID_INDEX";

  /**
   * The environment variable that, if {@code off}, keeps a device's shared receive queue unused.
   */
  static final String SRQ_VARIABLE = "TILECHOL_VERBS_SRQ";

  final LibIbverbs verbs;
  final long context;
  final PortOffer offer;
  final int gidIndex;
  final boolean mayShareReceives;

  private Port(LibIbverbs verbs, long context, PortOffer offer, Map<String, String> environment) {
    this.verbs = verbs;
    this.context = context;
    this.offer = offer;
    String gid = environment.getOrDefault(GID_VARIABLE, "");
    gidIndex = gid.isEmpty() ? offer.ipv4Gid().orElse(0) : Integer.parseInt(gid);
    mayShareReceives = !"off".equals(environment.get(SRQ_VARIABLE));
  }

  /**
   * Opens the active port that is likeliest the fabric's, of those that the environment allows.
   *
   * @param rank this process's rank, for the failure
   * @throws JobFailure if there is none, or no library
   */
  public static Port open(Map<String, String> environment, int rank) {
    return open(load(rank), Path.of("/sys/class/infiniband"), environment, rank);
  }

  @SuppressWarnings("restricted")
  static Port open(LibIbverbs verbs, Path sysfs, Map<String, String> environment, int rank) {
    String wanted = environment.getOrDefault(DEVICE_VARIABLE, "");
    String gid = environment.getOrDefault(GID_VARIABLE, "");
    if (!gid.matches("\\d{0,3}")) {
      throw JobFailure.inTransport(rank, GID_VARIABLE + " must be a small number, not " + gid);
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment count = arena.allocate(ValueLayout.JAVA_INT);
      long list = verbs.getDeviceList(count.address());
      if (list == 0) {
        throw noDevice(wanted, rank);
      }
      try {
        long bytes = (long) count.get(ValueLayout.JAVA_INT, 0) * Long.BYTES;
        PortOffer best =
            MemorySegment.ofAddress(list)
                .reinterpret(bytes)
                .elements(ValueLayout.JAVA_LONG)
                .flatMap(
                    entry ->
                        activePorts(verbs, entry.get(ValueLayout.JAVA_LONG, 0), sysfs, arena)
                            .stream())
                .filter(
                    port ->
                        List.of("", port.deviceName(), port.deviceName() + ":" + port.number())
                            .contains(wanted))
                .max(PortOffer.LIKELIEST_FABRIC)
                .orElseThrow(() -> noDevice(wanted, rank));
        long context = verbs.openDevice(best.device());
        if (context == 0) {
          throw noDevice(wanted, rank);
        }
        return new Port(verbs, context, best, environment);
      } finally {
        verbs.freeDeviceList(list);
      }
    }
  }

  /** The device, the port and its kind, in one line. */
  public String description() {
    return offer.deviceName()
        + " port "
        + offer.number()
        + (offer.isRoce() ? ", RoCE, GID " + gidIndex : ", InfiniBand");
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

  private static List<PortOffer> activePorts(
      LibIbverbs verbs, long device, Path sysfs, Arena arena) {
    // Others, such as iWARP and EFA, cannot connect queue pairs by their numbers.
    boolean suits =
        IbvField.TRANSPORT.get(IbvStruct.DEVICE.at(device)) == IbvConstants.TRANSPORT_IB;
    long context = suits ? verbs.openDevice(device) : 0;
    if (context == 0) {
      return List.of();
    }
    MemorySegment about = IbvStruct.DEVICE_ATTR.allocate(arena);
    long ports =
        verbs.queryDevice(context, about.address()) == 0 ? IbvField.PORT_COUNT.get(about) : 0;
    List<PortOffer> active = new ArrayList<>();
    for (int number = 1; number <= ports; number++) {
      MemorySegment state = IbvStruct.PORT_ATTR.allocate(arena);
      if (verbs.queryPort(context, number, state.address()) == 0
          && IbvField.PORT_STATE.get(state) == IbvConstants.PORT_ACTIVE) {
        active.add(PortOffer.of(device, verbs.getDeviceName(device), number, state, sysfs));
      }
    }
    verbs.closeDevice(context);
    return active;
  }
}
