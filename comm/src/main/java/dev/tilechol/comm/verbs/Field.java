package dev.tilechol.comm.verbs;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Where the fields of each {@link Struct} lie. A test compiles these against the header. */
enum Field {
  POLL_CQ(Struct.CONTEXT, "ops.poll_cq", 96, 8),
  POST_SRQ_RECV(Struct.CONTEXT, "ops.post_srq_recv", 168, 8),
  POST_SEND(Struct.CONTEXT, "ops.post_send", 208, 8),

  PORT_COUNT(Struct.DEVICE_ATTR, "phys_port_cnt", 227, 1),

  PORT_STATE(Struct.PORT_ATTR, "state", 0, 4),
  ACTIVE_MTU(Struct.PORT_ATTR, "active_mtu", 8, 4),
  MAX_MESSAGE(Struct.PORT_ATTR, "max_msg_sz", 20, 4),
  LID(Struct.PORT_ATTR, "lid", 34, 2),
  LINK_LAYER(Struct.PORT_ATTR, "link_layer", 46, 1),

  LOCAL_KEY(Struct.MR, "lkey", 36, 4),
  REMOTE_KEY(Struct.MR, "rkey", 40, 4),

  QP_NUMBER(Struct.QP, "qp_num", 52, 4),

  MAX_RECEIVES(Struct.SRQ_INIT_ATTR, "attr.max_wr", 8, 4),
  MAX_RECEIVE_PIECES(Struct.SRQ_INIT_ATTR, "attr.max_sge", 12, 4),

  SEND_CQ(Struct.QP_INIT_ATTR, "send_cq", 8, 8),
  RECEIVE_CQ(Struct.QP_INIT_ATTR, "recv_cq", 16, 8),
  SRQ(Struct.QP_INIT_ATTR, "srq", 24, 8),
  MAX_SENDS(Struct.QP_INIT_ATTR, "cap.max_send_wr", 32, 4),
  MAX_SEND_PIECES(Struct.QP_INIT_ATTR, "cap.max_send_sge", 40, 4),
  QP_TYPE(Struct.QP_INIT_ATTR, "qp_type", 52, 4),
  SIGNAL_ALL(Struct.QP_INIT_ATTR, "sq_sig_all", 56, 4),

  QP_STATE(Struct.QP_ATTR, "qp_state", 0, 4),
  PATH_MTU(Struct.QP_ATTR, "path_mtu", 8, 4),
  PEER_QP(Struct.QP_ATTR, "dest_qp_num", 28, 4),
  ACCESS(Struct.QP_ATTR, "qp_access_flags", 32, 4),
  PEER_GID(Struct.QP_ATTR, "ah_attr.grh.dgid", 56, 16),
  GID_INDEX(Struct.QP_ATTR, "ah_attr.grh.sgid_index", 76, 1),
  HOP_LIMIT(Struct.QP_ATTR, "ah_attr.grh.hop_limit", 77, 1),
  PEER_LID(Struct.QP_ATTR, "ah_attr.dlid", 80, 2),
  IS_GLOBAL(Struct.QP_ATTR, "ah_attr.is_global", 85, 1),
  PATH_PORT(Struct.QP_ATTR, "ah_attr.port_num", 86, 1),
  RNR_TIMER(Struct.QP_ATTR, "min_rnr_timer", 128, 1),
  PORT(Struct.QP_ATTR, "port_num", 129, 1),
  TIMEOUT(Struct.QP_ATTR, "timeout", 130, 1),
  RETRIES(Struct.QP_ATTR, "retry_cnt", 131, 1),
  RNR_RETRIES(Struct.QP_ATTR, "rnr_retry", 132, 1),

  ADDRESS(Struct.SGE, "addr", 0, 8),
  LENGTH(Struct.SGE, "length", 8, 4),
  KEY(Struct.SGE, "lkey", 12, 4),

  SEND_ID(Struct.SEND_WR, "wr_id", 0, 8),
  SEND_PIECES(Struct.SEND_WR, "sg_list", 16, 8),
  SEND_PIECE_COUNT(Struct.SEND_WR, "num_sge", 24, 4),
  SEND_OPCODE(Struct.SEND_WR, "opcode", 28, 4),
  SEND_IMMEDIATE(Struct.SEND_WR, "imm_data", 36, 4),
  TARGET_ADDRESS(Struct.SEND_WR, "wr.rdma.remote_addr", 40, 8),
  TARGET_KEY(Struct.SEND_WR, "wr.rdma.rkey", 48, 4),

  RECEIVE_ID(Struct.RECV_WR, "wr_id", 0, 8),
  RECEIVE_PIECES(Struct.RECV_WR, "sg_list", 16, 8),
  RECEIVE_PIECE_COUNT(Struct.RECV_WR, "num_sge", 24, 4),

  DONE_ID(Struct.WC, "wr_id", 0, 8),
  DONE_STATUS(Struct.WC, "status", 8, 4),
  DONE_OPCODE(Struct.WC, "opcode", 12, 4),
  DONE_BYTES(Struct.WC, "byte_len", 20, 4),
  DONE_IMMEDIATE(Struct.WC, "imm_data", 24, 4);

  final Struct struct;
  final String nameInC;
  final int offset;
  final int bytes;

  Field(Struct struct, String nameInC, int offset, int bytes) {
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
