package dev.tilechol.comm.verbs;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The set-up calls of libibverbs, for a host whose devices have one active port each. */
final class MockVerbs {
  private record Device(String name, MemorySegment port) {}

  final List<MemorySegment> queuePairRequests = new ArrayList<>();
  final List<MemorySegment> pathRequests = new ArrayList<>();
  boolean hasSharedQueues = true;

  private final Arena arena = Arena.ofAuto();
  private final Map<Long, Device> devices = new LinkedHashMap<>();

  /** Adds a device with four lanes of that speed, and returns its struct ibv_port_attr. */
  MemorySegment add(String name, int transport, boolean ethernet, int speed) {
    MemorySegment device = IbvStruct.DEVICE.allocate(arena);
    IbvField.TRANSPORT.set(device, transport);
    MemorySegment port = IbvStruct.PORT_ATTR.allocate(arena);
    IbvField.PORT_STATE.set(port, IbvConstants.PORT_ACTIVE);
    IbvField.LINK_LAYER.set(port, ethernet ? IbvConstants.LINK_LAYER_ETHERNET : 1);
    IbvField.ACTIVE_WIDTH.set(port, 2);
    IbvField.ACTIVE_SPEED.set(port, speed);
    devices.put(device.address(), new Device(name, port));
    return port;
  }

  LibIbverbs library() {
    return (LibIbverbs)
        Proxy.newProxyInstance(
            LibIbverbs.class.getClassLoader(),
            new Class<?>[] {LibIbverbs.class},
            (_, method, arguments) -> call(method.getName(), arguments));
  }

  /** A device is its own context. */
  private Object call(String function, Object[] arguments) {
    long first = (Long) arguments[0];
    switch (function) {
      case "getDeviceList" -> {
        IbvStruct.SGE.at(first).set(ValueLayout.JAVA_INT, 0, devices.size());
        long[] list = devices.keySet().stream().mapToLong(Long::longValue).toArray();
        return arena.allocateFrom(ValueLayout.JAVA_LONG, list).address();
      }
      case "getDeviceName" -> {
        return devices.get(first).name();
      }
      case "openDevice", "allocPd", "createCq" -> {
        return first;
      }
      case "createSrq" -> {
        return hasSharedQueues ? first : 0L;
      }
      case "createQp" -> {
        queuePairRequests.add(copy(IbvStruct.QP_INIT_ATTR, arguments[1]));
        return IbvStruct.QP.allocate(arena).address();
      }
      case "queryDevice" ->
          IbvField.PORT_COUNT.set(IbvStruct.DEVICE_ATTR.at((Long) arguments[1]), 1);
      case "queryPort" ->
          IbvStruct.PORT_ATTR
              .at((Long) arguments[2])
              .copyFrom(devices.get(first).port().asSlice(0, IbvStruct.PORT_ATTR.bytes()));
      case "modifyQp" -> {
        if (((Integer) arguments[2] & IbvConstants.QP_AV) != 0) {
          pathRequests.add(copy(IbvStruct.QP_ATTR, arguments[1]));
        }
      }
      default -> {}
    }
    return 0;
  }

  private MemorySegment copy(IbvStruct struct, Object address) {
    return struct.allocate(arena).copyFrom(struct.at((Long) address));
  }
}
