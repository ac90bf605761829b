package dev.tilechol.comm.verbs;

/**
 * The set-up calls of libibverbs, which jnr-ffi implements; it needs them public. Pointers are
 * longs. The calls of the data path are inline in C, and are reached through the context instead.
 */
@SuppressWarnings("checkstyle:MethodName")
public interface LibIbverbs {
  long ibv_get_device_list(long count);

  void ibv_free_device_list(long list);

  String ibv_get_device_name(long device);

  long ibv_open_device(long device);

  void ibv_close_device(long context);

  int ibv_query_device(long context, long attributes);

  int ibv_query_port(long context, int port, long attributes);

  int ibv_query_gid(long context, int port, int index, long gid);

  long ibv_alloc_pd(long context);

  void ibv_dealloc_pd(long domain);

  long ibv_reg_mr(long domain, long address, long length, int access);

  void ibv_dereg_mr(long region);

  long ibv_create_cq(long context, int entries, long userData, long channel, int vector);

  void ibv_destroy_cq(long queue);

  long ibv_create_srq(long domain, long attributes);

  void ibv_destroy_srq(long queue);

  long ibv_create_qp(long domain, long attributes);

  int ibv_modify_qp(long queuePair, long attributes, int mask);

  void ibv_destroy_qp(long queuePair);

  String ibv_wc_status_str(int status);
}
