package dev.tilechol.comm.verbs;

/** The constants of infiniband/verbs.h, without their prefix IBV_. */
final class IbvConstants {
  static final int ACCESS_LOCAL_WRITE = 1;
  static final int ACCESS_REMOTE_WRITE = 2;
  static final int LINK_LAYER_ETHERNET = 2;
  static final int PORT_ACTIVE = 4;
  static final int TRANSPORT_IB = 0;
  static final int QPF_GRH_REQUIRED = 1;
  static final int QPT_RC = 2;
  static final int QPS_INIT = 1;
  static final int QPS_RTR = 2;
  static final int QPS_RTS = 3;
  static final int QP_STATE = 1;
  static final int QP_ACCESS_FLAGS = 1 << 3;
  static final int QP_PKEY_INDEX = 1 << 4;
  static final int QP_PORT = 1 << 5;
  static final int QP_AV = 1 << 7;
  static final int QP_PATH_MTU = 1 << 8;
  static final int QP_TIMEOUT = 1 << 9;
  static final int QP_RETRY_CNT = 1 << 10;
  static final int QP_RNR_RETRY = 1 << 11;
  static final int QP_RQ_PSN = 1 << 12;
  static final int QP_MAX_QP_RD_ATOMIC = 1 << 13;
  static final int QP_MIN_RNR_TIMER = 1 << 15;
  static final int QP_SQ_PSN = 1 << 16;
  static final int QP_MAX_DEST_RD_ATOMIC = 1 << 17;
  static final int QP_DEST_QPN = 1 << 20;
  static final int WR_RDMA_WRITE = 0;
  static final int WR_RDMA_WRITE_WITH_IMM = 1;
  static final int WR_SEND = 2;
  static final int WC_SUCCESS = 0;
  static final int WC_RECV_RDMA_WITH_IMM = 129;

  private IbvConstants() {}
}
