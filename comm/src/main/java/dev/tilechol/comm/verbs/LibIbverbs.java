package dev.tilechol.comm.verbs;

/**
 * The set-up calls of libibverbs (regMr is ibv_reg_mr), which jnr-ffi implements; it needs them
 * public. Pointers are longs. The calls of the data path are inline in C, and are reached through
 * the context instead.
 */
public interface LibIbverbs {
  long getDeviceList(long count);

  void freeDeviceList(long list);

  String getDeviceName(long device);

  long openDevice(long device);

  void closeDevice(long context);

  int queryDevice(long context, long attributes);

  int queryPort(long context, int port, long attributes);

  int queryGid(long context, int port, int index, long gid);

  long allocPd(long context);

  void deallocPd(long domain);

  long regMr(long domain, long address, long length, int access);

  void deregMr(long region);

  long createCq(long context, int entries, long userData, long channel, int vector);

  void destroyCq(long queue);

  long createSrq(long domain, long attributes);

  void destroySrq(long queue);

  long createQp(long domain, long attributes);

  int modifyQp(long queuePair, long attributes, int mask);

  void destroyQp(long queuePair);

  String wcStatusStr(int status);
}
