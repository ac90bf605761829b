package dev.tilechol.comm.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.message.Frame.Abort;
import dev.tilechol.comm.message.Frame.ClearToSend;
import dev.tilechol.comm.message.Frame.Data;
import dev.tilechol.comm.message.Frame.Fragment;
import dev.tilechol.comm.message.Frame.Goodbye;
import dev.tilechol.comm.message.Frame.Heartbeat;
import dev.tilechol.comm.message.Frame.Last;
import dev.tilechol.comm.message.Frame.RequestToSend;
import dev.tilechol.comm.message.Frame.Shared;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.RemoteBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FrameCodecTest {
  private final FrameCodec sender = new FrameCodec(2, 4);
  private final FrameCodec receiver = new FrameCodec(0, 4);

  static List<Frame> frames() {
    return List.of(
        new Data(3, ByteBuffer.wrap(new byte[] {1, 2, 3})),
        new Shared(3, 1L << 35, 9000, ByteBuffer.wrap(new byte[] {4, 5})),
        new Fragment(3, 1L << 35, 9000, 8998, ByteBuffer.wrap(new byte[] {4, 5})),
        new RequestToSend(7, 1L << 40, 1 << 30, ByteBuffer.wrap(new byte[] {4, 5})),
        new ClearToSend(9, new RemoteBuffer(63, -1, -2)),
        new Heartbeat(),
        new Goodbye(5, 1L << 33),
        new Last(12),
        new Abort(1, 3, "línea 2"));
  }

  @ParameterizedTest
  @MethodSource("frames")
  void aFrameIsReadAsItWasWritten(Frame frame) {
    assertThat(receiver.decode(sender.encode(frame))).isEqualTo(new FrameCodec.Received(2, frame));
  }

  @Test
  void theBytesOfVersionThreeAreFixed() {
    assertThat(
            HexFormat.of()
                .formatHex(bytes(new RequestToSend(7, 1, 65_536, ByteBuffer.wrap(new byte[] {9})))))
        .isEqualTo(
            "0300"
                + "0200"
                + "02000000"
                + "07000000"
                + "0d000000"
                + "0100000000000000"
                + "00000100"
                + "09");
  }

  @ParameterizedTest
  @MethodSource("frames")
  void aFrameOfAnyOtherLengthIsRefused(Frame frame) {
    byte[] whole = bytes(frame);
    for (int length = 0; length < whole.length + 9; length++) {
      MemorySegment changed = MemorySegment.ofArray(Arrays.copyOf(whole, length));
      if (length != whole.length) {
        assertThatThrownBy(() -> receiver.decode(changed)).hasMessageContaining("damaged");
      }
    }
  }

  @Test
  void anotherVersionIsNamed() {
    byte[] frame = bytes(new Heartbeat());
    frame[0] = 9;
    assertThatThrownBy(() -> receiver.decode(MemorySegment.ofArray(frame)))
        .hasMessageContaining("in version 9");
  }

  @Test
  void aLongMessageOfFailureIsCutToOnePacket() {
    assertThat(bytes(new Abort(1, 3, "x".repeat(20_000)))).hasSize(PacketTransport.PACKET_BYTES);
  }

  @Test
  void damagedFramesAreRefusedOrHoldOnlyValuesInRange() {
    var random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      byte[] frame = bytes(frames().get(trial % frames().size()));
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        frame[random.nextInt(frame.length)] = (byte) random.nextInt(random.nextBoolean() ? 8 : 256);
      }
      try {
        FrameCodec.Received read = receiver.decode(MemorySegment.ofArray(frame));
        assertThat(read.source()).isBetween(1, 3);
        switch (read.frame()) {
          case Data data -> assertThat(data.channel()).isNotNegative();
          case Fragment piece ->
              assertThat(piece.offset() + piece.bytes().remaining())
                  .isBetween(0, Math.min(piece.length(), 65_536));
          case RequestToSend offer -> assertThat(offer.length()).isGreaterThan(64);
          case ClearToSend accept -> assertThat(accept.target().bufferId()).isBetween(0, 63);
          case Shared _, Heartbeat _, Goodbye _, Last _, Abort _ -> {}
        }
      } catch (JobFailure failure) {
        assertThat(failure.exitCode()).isEqualTo(JobFailure.TRANSPORT);
        refused++;
      }
    }
    assertThat(refused).isBetween(5_000, 19_000);
  }

  private byte[] bytes(Frame frame) {
    return sender.encode(frame).toArray(ValueLayout.JAVA_BYTE);
  }
}
