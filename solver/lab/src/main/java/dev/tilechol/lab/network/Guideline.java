package dev.tilechol.lab.network;

import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.lab.network.CommunicationPattern.PingPong;
import dev.tilechol.lab.network.CommunicationPattern.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A promise that a transport should keep: that one pattern is no slower than another. */
public enum Guideline {
  MONOTONY("A larger message is not faster"),
  SPLITTING("A message is not slower than its pieces"),
  EMULATION("A collective is not slower than its emulation"),
  PACKING("A strided send is not slower than pack, then send");

  /** The sizes, in bytes, at which sums are timed. */
  public static final List<Integer> SUM_SIZES = List.of(8, 4 << 10, 64 << 10, 1 << 20);

  private static final List<Integer> PIECE_SIZES =
      List.of(64, 1 << 10, 8 << 10, 32 << 10, 64 << 10, 512 << 10);
  private static final List<Integer> STRIDED_SIZES = List.of(4 << 10, 64 << 10, 1 << 20);

  private final String statement;

  Guideline(String statement) {
    this.statement = statement;
  }

  /** One case of a guideline, in patterns and in words. */
  public record Claim(
      CommunicationPattern pattern, String name, CommunicationPattern bound, String boundName) {}

  /** A claim whose pattern was shown to be the slower, and the two median times. */
  public record Violation(Claim claim, double seconds, double boundSeconds) {}

  /** What became of a guideline's claims. */
  public record Verdict(Guideline guideline, int claims, List<Violation> violations) {}

  public String statement() {
    return statement;
  }

  /** Checks every guideline under the timer's tuning. */
  public static List<Verdict> checkAll(PatternTimer timer) throws InterruptedException {
    List<Verdict> verdicts = new ArrayList<>();
    for (Guideline guideline : values()) {
      List<Claim> claims = guideline.claims(timer);
      // Among so many tests some fail by chance, so a violation must show twice.
      List<Claim> suspects = violated(timer, claims).stream().map(Violation::claim).toList();
      verdicts.add(new Verdict(guideline, claims.size(), violated(timer, suspects)));
    }
    return verdicts;
  }

  private static List<Violation> violated(PatternTimer timer, List<Claim> claims)
      throws InterruptedException {
    List<CommunicationPattern> patterns =
        claims.stream()
            .flatMap(claim -> Stream.of(claim.pattern(), claim.bound()))
            .distinct()
            .toList();
    List<RoundTimes> times = patterns.isEmpty() ? List.of() : timer.race(patterns);
    List<Violation> violations = new ArrayList<>();
    for (Claim claim : claims) {
      RoundTimes own = times.get(patterns.indexOf(claim.pattern()));
      RoundTimes bound = times.get(patterns.indexOf(claim.bound()));
      if (own.slowerThan(bound)) {
        violations.add(new Violation(claim, own.median(), bound.median()));
      }
    }
    return violations;
  }

  private List<Claim> claims(PatternTimer timer) {
    return switch (this) {
      case MONOTONY -> {
        List<Integer> sizes = timer.affordable(PairTimes.SIZES, 1);
        yield IntStream.range(1, sizes.size())
            .mapToObj(i -> smaller(sizes.get(i - 1), sizes.get(i)))
            .toList();
      }
      case SPLITTING -> timer.affordable(PIECE_SIZES, 2).stream().map(Guideline::halves).toList();
      case EMULATION ->
          Stream.concat(
                  timer.affordable(SUM_SIZES, timer.ranks()).stream().flatMap(Guideline::sums),
                  Crossover.blocks(timer).stream().map(Guideline::allToAll))
              .toList();
      case PACKING -> timer.affordable(STRIDED_SIZES, 1).stream().map(Guideline::strided).toList();
    };
  }

  private static Claim smaller(int bytes, int larger) {
    return new Claim(PingPong.of(bytes), message(bytes), PingPong.of(larger), message(larger));
  }

  private static Claim halves(int half) {
    return new Claim(
        PingPong.of(2 * half),
        message(2 * half),
        new PingPong(2 * half, 2, Source.CONTIGUOUS, 1, 1),
        "its two halves");
  }

  private static Stream<Claim> sums(int bytes) {
    String size = Figures.binaryBytes(bytes);
    return Stream.of(
        new Claim(
            new CommunicationPattern.AllReduce(bytes),
            "an all-reduce of " + size,
            new CommunicationPattern.ReduceThenBroadcast(bytes),
            "a reduce and a broadcast"),
        new Claim(
            new CommunicationPattern.Reduce(bytes),
            "a reduce of " + size,
            new CommunicationPattern.AllReduce(bytes),
            "an all-reduce"));
  }

  private static Claim allToAll(int bytes) {
    return new Claim(
        new CommunicationPattern.AllToAll(bytes, Routing.AUTO),
        "an all-to-all of blocks of " + Figures.binaryBytes(bytes),
        new CommunicationPattern.AllToAll(bytes, Routing.DIRECT),
        "one message for each block");
  }

  private static Claim strided(int bytes) {
    return new Claim(
        new PingPong(bytes, 1, Source.STRIDED, 1, 1),
        "a strided send of " + Figures.binaryBytes(bytes),
        new PingPong(bytes, 1, Source.PACKED, 1, 1),
        "packing it first");
  }

  private static String message(int bytes) {
    return "a message of " + Figures.binaryBytes(bytes);
  }
}
