package dev.tilechol.comm.verbs;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Where the fields of each {@link IbvStruct} lie. A test compiles these against the header. */
enum IbvField {
  POLL_CQ(IbvStruct.CONTEXT, "ops.poll_cq", 96, 8),
  POST_SRQ_RECV(IbvStruct.CONTEXT, "ops.post_srq_recv", 168, 8),
  POST_SEND(IbvStruct.CONTEXT, "ops.post_send", 208, 8),
  POST_RECV(IbvStruct.CONTEXT, "ops.post_recv", 216, 8),

  TRANSPORT(IbvStruct.DEVICE, "transport_type", 20, 4),

  PORT_COUNT(IbvStruct.DEVICE_ATTR, "phys_port_cnt", 227, 1),

  PORT_STATE(IbvStruct.PORT_ATTR, "state", 0, 4),
  ACTIVE_MTU(IbvStruct.PORT_ATTR, "active_mtu", 8, 4),
  MAX_MESSAGE(IbvStruct.PORT_ATTR, "max_msg_sz", 20, 4),
  LID(IbvStruct.PORT_ATTR, "lid", 34, 2),
  ACTIVE_WIDTH(IbvStruct.PORT_ATTR, "active_width", 43, 1),
  ACTIVE_SPEED(IbvStruct.PORT_ATTR, "active_speed", 44, 1),
  LINK_LAYER(IbvStruct.PORT_ATTR, "link_layer", 46, 1),
  PORT_FLAGS(IbvStruct.PORT_ATTR, "flags", 47, 1),

  LOCAL_KEY(IbvStruct.MR, "lkey", 36, 4),
  REMOTE_KEY(IbvStruct.MR, "rkey", 40, 4),

  QP_NUMBER(IbvStruct.QP, "qp_num", 52, 4),

  MAX_RECEIVES(IbvStruct.SRQ_INIT_ATTR, "attr.max_wr", 8, 4),
  MAX_RECEIVE_PIECES(IbvStruct.SRQ_INIT_ATTR, "attr.max_sge", 12, 4),

  SEND_CQ(IbvStruct.QP_INIT_ATTR, "send_cq", 8, 8),
  RECEIVE_CQ(IbvStruct.QP_INIT_ATTR, "recv_cq", 16, 8),
  SRQ(IbvStruct.QP_INIT_ATTR, "srq", 24, 8),
  MAX_SENDS(IbvStruct.QP_INIT_ATTR, "cap.max_send_wr", 32, 4),
  MAX_OWN_RECEIVES(IbvStruct.QP_INIT_ATTR, "cap.max_recv_wr", 36, 4),
  MAX_SEND_PIECES(IbvStruct.QP_INIT_ATTR, "cap.max_send_sge", 40, 4),
  MAX_OWN_RECEIVE_PIECES(IbvStruct.QP_INIT_ATTR, "cap.max_recv_sge", 44, 4),
  QP_TYPE(IbvStruct.QP_INIT_ATTR, "qp_type", 52, 4),
  SIGNAL_ALL(IbvStruct.QP_INIT_ATTR, "sq_sig_all", 56, 4),

  QP_STATE(IbvStruct.QP_ATTR, "qp_state", 0, 4),
  PATH_MTU(IbvStruct.QP_ATTR, "path_mtu", 8, 4),
  PEER_QP(IbvStruct.QP_ATTR, "dest_qp_num", 28, 4),
  ACCESS(IbvStruct.QP_ATTR, "qp_access_flags", 32, 4),
  PEER_GID(IbvStruct.QP_ATTR, "ah_attr.grh.dgid", 56, 16),
  GID_INDEX(IbvStruct.QP_ATTR, "ah_attr.grh.sgid_index", 76, 1),
  HOP_LIMIT(IbvStruct.QP_ATTR, "ah_attr.grh.hop_limit", 77, 1),
  PEER_LID(IbvStruct.QP_ATTR, "ah_attr.dlid", 80, 2),
  IS_GLOBAL(IbvStruct.QP_ATTR, "ah_attr.is_global", 85, 1),
  PATH_PORT(IbvStruct.QP_ATTR, "ah_attr.port_num", 86, 1),
  RNR_TIMER(IbvStruct.QP_ATTR, "min_rnr_timer", 128, 1),
  PORT(IbvStruct.QP_ATTR, "port_num", 129, 1),
  TIMEOUT(IbvStruct.QP_ATTR, "timeout", 130, 1),
  RETRIES(IbvStruct.QP_ATTR, "retry_cnt", 131, 1),
  RNR_RETRIES(IbvStruct.QP_ATTR, "rnr_retry", 132, 1),

  ADDRESS(IbvStruct.SGE, "addr", 0, 8),
  LENGTH(IbvStruct.SGE, "length", 8, 4),
  KEY(IbvStruct.SGE, "lkey", 12, 4),

  SEND_ID(IbvStruct.SEND_WR, "wr_id", 0, 8),
  SEND_PIECES(IbvStruct.SEND_WR, "sg_list", 16, 8),
  SEND_PIECE_COUNT(IbvStruct.SEND_WR, "num_sge", 24, 4),
  SEND_OPCODE(IbvStruct.SEND_WR, "opcode", 28, 4),
  SEND_IMMEDIATE(IbvStruct.SEND_WR, "imm_data", 36, 4),
  TARGET_ADDRESS(IbvStruct.SEND_WR, "wr.rdma.remote_addr", 40, 8),
  TARGET_KEY(IbvStruct.SEND_WR, "wr.rdma.rkey", 48, 4),

  RECEIVE_ID(IbvStruct.RECV_WR, "wr_id", 0, 8),
  RECEIVE_PIECES(IbvStruct.RECV_WR, "sg_list", 16, 8),
  RECEIVE_PIECE_COUNT(IbvStruct.RECV_WR, "num_sge", 24, 4),

  DONE_ID(IbvStruct.WC, "wr_id", 0, 8),
  DONE_STATUS(IbvStruct.WC, "status", 8, 4),
  DONE_OPCODE(IbvStruct.WC, "opcode", 12, 4),
  DONE_BYTES(IbvStruct.WC, "byte_len", 20, 4),
  DONE_IMMEDIATE(IbvStruct.WC, "imm_data", 24, 4);

  final IbvStruct struct;
  final String nameInC;
  final int offset;
  final int bytes;

  IbvField(IbvStruct struct, String nameInC, int offset, int bytes) {
    this.struct = struct;
    this.nameInC = nameInC;
    this.offset = offset;
    this.bytes = bytes;
  }

  /** Reads the field as an unsigned number. */
  long get(MemorySegment instance) {
    return switch (bytes) {
      case 1 -> Byte.toUnsignedLong(instance.get(ValueLayout.JAVA_BYTE, offset));
      case 2 -> Short.toUnsignedLong(instance.get(ValueLayout.JAVA_SHORT, offset));
      case 4 -> Integer.toUnsignedLong(instance.get(ValueLayout.JAVA_INT, offset));
      default -> instance.get(ValueLayout.JAVA_LONG, offset);
    };
  }

  void set(MemorySegment instance, long value) {
    switch (bytes) {
      case 1 -> instance.set(ValueLayout.JAVA_BYTE, offset, (byte) value);
      case 2 -> instance.set(ValueLayout.JAVA_SHORT, offset, (short) value);
      case 4 -> instance.set(ValueLayout.JAVA_INT, offset, (int) value);
      default -> instance.set(ValueLayout.JAVA_LONG, offset, value);
    }
  }

  MemorySegment slice(MemorySegment instance) {
    return instance.asSlice(offset, bytes);
  }
}
