package dev.tilechol.comm.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.loopback.LoopbackTransport;
import dev.tilechol.comm.loopback.NetworkStress;
import dev.tilechol.instrumentation.time.Clock;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SlabPoolTest {
  private static final int BUDGET = 1 << 20;

  private final SlabPool pool =
      new SlabPool(
          LoopbackTransport.connect(2, Clock.SYSTEM, NetworkStress.NONE).getFirst(), BUDGET);

  @AfterEach
  void free() {
    pool.free();
  }

  @Test
  void buffersNeverOverlapAndTheirGapsGrowTogetherAgain() {
    var random = new Random(3);
    List<MemorySegment> held = new ArrayList<>();
    for (int step = 0; step < 5000; step++) {
      MemorySegment piece = random.nextInt(5) < 3 ? pool.tryTake(1 + random.nextInt(90_000)) : null;
      if (piece != null) {
        assertThat(held).noneMatch(other -> other.asOverlappingSlice(piece).isPresent());
        held.add(piece);
      } else if (!held.isEmpty()) {
        pool.giveBack(held.remove(random.nextInt(held.size())));
      }
      assertThat(pool.heldBytes()).isLessThanOrEqualTo(BUDGET);
    }
    MemorySegment small = pool.take(1);
    held.forEach(pool::giveBack);
    pool.giveBack(small);
    assertThat(pool.tryTake(BUDGET).scope()).isEqualTo(small.scope());
  }

  @Test
  void halfOfTheBudgetCanBeKeptAndNothingWaitsForIt() {
    MemorySegment kept = pool.tryTake(BUDGET / 2);
    MemorySegment other = pool.tryTake(100);
    assertThat(pool.tryKeep(kept)).isTrue();
    assertThat(pool.tryKeep(other)).isFalse();
    assertThat(pool.tryTake(BUDGET)).isNull();
    pool.giveBack(other);
    pool.giveBack(pool.tryTake(BUDGET));
    assertThat(pool.heldBytes()).isEqualTo(BUDGET);
    pool.giveBack(kept);
    assertThat(pool.tryKeep(pool.tryTake(BUDGET / 2))).isTrue();
  }

  @Test
  void aBufferBeyondTheBudgetWaitsUntilItIsAloneAndIsNotKept() {
    MemorySegment small = pool.tryTake(100);
    assertThat(pool.tryTake(3 * BUDGET)).isNull();
    pool.giveBack(small);
    MemorySegment large = pool.tryTake(3 * BUDGET);
    assertThat(large.byteSize()).isEqualTo(3 * BUDGET);
    assertThat(pool.tryTake(100)).isNull();
    pool.giveBack(large);
    assertThat(pool.heldBytes()).isZero();
  }
}
