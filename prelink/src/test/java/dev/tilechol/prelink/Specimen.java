package dev.tilechol.prelink;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** Uses each kind of call site, and lists what they gave. */
@SuppressWarnings("UnnecessaryLambda") // The lambdas are what is tested.
public final class Specimen implements Supplier<List<Object>> {
  private final List<Object> results = new ArrayList<>();

  private record Empty() {}

  private record Mixed(
      boolean z, byte b, short s, char c, int i, long j, float f, double d, String text) {
    Supplier<String> fromNestMember() {
      return () -> text + secret(j);
    }
  }

  private record Pair(Object left, Object right) {}

  private interface Scaled {
    double factor();

    default IntToDoubleFunction times() {
      return x -> x * factor();
    }
  }

  @Override
  public List<Object> get() {
    lambdas(1L << 40, 0.5);
    conversions();
    records();
    for (Object value : Arrays.asList(null, "", "long", 3, new Pair(1, "b"), new Pair(1, 2), 2.5)) {
      results.add(new Pair("while an object is half made", classify(value)).toString());
    }
    return results;
  }

  private static String secret(long value) {
    return "#" + value;
  }

  private static Mixed mixed(double d, String text) {
    return new Mixed(true, (byte) -1, (short) 300, 'x', 7, 1L << 40, 0.25f, d, text);
  }

  private void lambdas(long wide, double half) {
    BiFunction<Long, String, String> capturing = (a, b) -> wide + a + b + half + results.size();
    BiFunction<Object, Object, Pair> constructor = Pair::new;
    IntFunction<int[]> array = int[]::new;
    Consumer<Object> dropsResult = results::add;
    Scaled scaled = () -> half;
    dropsResult.accept(capturing.apply(2L, "b"));
    results.add(constructor.apply(1, 2).toString());
    results.add(array.apply(3).length);
    results.add(scaled.times().applyAsDouble(3));
    results.add(mixed(0, "a").fromNestMember().get());
  }

  private void conversions() {
    Function<Integer, String> unboxesAndWidens = Specimen::secret;
    Function<Character, String> widensCharacter = Specimen::secret;
    Function<String, Object> boxes = String::length;
    IntToDoubleFunction widens = Math::sqrt;
    ToLongFunction<List<Integer>> erasedNumber = List::getFirst;
    Predicate<List<Boolean>> erasedTruth = List::getFirst;
    ToIntFunction<Mixed> narrowResult = Mixed::b;
    LongSupplier bound = "four"::length;
    results.addAll(
        List.of(unboxesAndWidens.apply(5), widensCharacter.apply('a'), boxes.apply("ab")));
    results.addAll(List.of(widens.applyAsDouble(9), erasedNumber.applyAsLong(List.of(-4))));
    results.addAll(List.of(erasedTruth.test(List.of(true)), narrowResult.applyAsInt(mixed(0, ""))));
    results.add(bound.getAsLong());
  }

  private void records() {
    Supplier<List<Object>> samples =
        () ->
            List.of(
                new Empty(),
                mixed(0.0, "a"),
                mixed(-0.0, "a"),
                mixed(0.0, null),
                mixed(Double.NaN, "a"));
    for (Object one : samples.get()) {
      results.addAll(List.of(one.toString(), one.hashCode()));
      samples.get().forEach(other -> results.add(one.equals(other)));
    }
  }

  private static String classify(Object value) {
    return switch (value) {
      case null -> "null";
      case String text when text.isEmpty() -> "empty";
      case CharSequence _ -> "text";
      case Integer _ -> "integer";
      case Pair(Integer _, String right) -> right;
      case Pair _ -> "pair";
      default -> "other";
    };
  }
}
