package dev.tilechol.comm.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.comm.message.WindowBuffers.Staged;
import dev.tilechol.comm.transport.SharedMemoryWindow;
import java.lang.foreign.Arena;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WindowBuffersTest {
  private static final int PART_BYTES = 4096;
  private static final int OVER_HALF = 3000;

  /** Rank 3 is on another host. */
  private final SharedMemoryWindow window =
      new SharedMemoryWindow(
          Map.of(
              0, Arena.ofAuto().allocate(PART_BYTES, 64),
              1, Arena.ofAuto().allocate(PART_BYTES, 64),
              2, Arena.ofAuto().allocate(PART_BYTES, 64)));

  private final WindowBuffers sender = new WindowBuffers(window, new FrameCodec(0, 4));
  private final WindowBuffers reader = new WindowBuffers(window, new FrameCodec(1, 4));

  @Test
  void roomIsReusedOnlyWhenItIsRetiredAndEveryReaderIsDone() {
    Staged first = stage(7, OVER_HALF);
    first.posted();
    reader.doneReading(0, first.offset());
    assertThat(stage(8, OVER_HALF)).as("more may still be sent it").isNull();

    first.posted();
    first.retire();
    assertThat(stage(8, OVER_HALF)).as("one has yet to read it").isNull();
    assertThat(reader.read(0, first.offset(), OVER_HALF).get()).isEqualTo((byte) 7);

    reader.doneReading(0, first.offset());
    Staged second = stage(8, OVER_HALF);
    assertThat(reader.read(0, second.offset(), OVER_HALF).get()).isEqualTo((byte) 8);
  }

  @Test
  void aBodyLargerThanThePartIsNotStaged() {
    assertThat(stage(1, PART_BYTES)).isNull();
  }

  @Test
  void aWriterThatFailsLosesNoRoom() {
    assertThatThrownBy(() -> sender.tryStage(OVER_HALF, out -> out.put((byte) 1)))
        .hasMessageContaining("was given 1");
    assertThat(stage(1, OVER_HALF)).isNotNull();
  }

  @Test
  void onlyOtherRanksOfTheHostRead() {
    assertThat(sender.isReadBy(0)).isFalse();
    assertThat(sender.isReadBy(2)).isTrue();
    assertThat(sender.isReadBy(3)).isFalse();
  }

  @Test
  void aPlaceOutsideTheSendersPartIsADamagedMessage() {
    long[][] places = {
      {0, -64, 1}, {0, 1, 1}, {0, 0, -1}, {0, 0, 4033}, {0, 1L << 62, 1}, {3, 0, 1}
    };
    for (long[] place : places) {
      assertThatThrownBy(() -> reader.read((int) place[0], place[1], (int) place[2]))
          .hasMessageContaining("outside the shared window");
    }
  }

  private Staged stage(int first, int length) {
    return sender.tryStage(length, out -> out.put((byte) first).position(length));
  }
}
