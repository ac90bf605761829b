package dev.tilechol.comm.transport;

/** What a sender must know of an exposed buffer. Only RDMA uses the address and the key. */
public record RemoteBuffer(int bufferId, long address, int key) {}
