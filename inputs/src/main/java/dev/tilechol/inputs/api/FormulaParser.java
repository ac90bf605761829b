package dev.tilechol.inputs.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a formula.
 *
 * <pre>
 *   formula = term {"+" term}
 *   term    = factor {"*" factor}
 *   factor  = kind "(" [column {"," column}] [";" key "=" value {"," key "=" value}] ")"
 *   column  = name | "lonlat(" name ["," name] ")"
 *   value   = entry | "[" entry {"," entry} "]" | "each"
 *   entry   = number | "?" | label
 * </pre>
 */
final class FormulaParser {
  private static final int MOST_CHARACTERS = 250_000;

  private static final List<FactorKind> KINDS =
      Arrays.stream(FactorKind.values()).filter(kind -> kind != FactorKind.CUSTOM).toList();

  private final FormulaScanner in;

  private FormulaParser(String text) {
    in = new FormulaScanner(text);
  }

  static Covariance parse(String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw BadInputException.inParameter(
          "covariance", "has at most " + MOST_CHARACTERS + " characters, not " + text.length());
    }
    return new FormulaParser(text).sum();
  }

  private Covariance sum() {
    List<CovarianceTerm> terms = new ArrayList<>();
    do {
      if (terms.size() == Covariance.MOST_TERMS) {
        throw in.refusal(in.position(), Covariance.TOO_MANY_TERMS);
      }
      terms.add(product());
    } while (in.skip('+'));
    if (!in.atEnd()) {
      throw in.expected("+ or * between two factors");
    }
    return at(0, () -> new Covariance(terms, 0));
  }

  private CovarianceTerm product() {
    List<CovarianceFactor> factors = new ArrayList<>();
    while (true) {
      int start = in.position();
      factors.add(factor());
      CovarianceTerm term = at(start, () -> new CovarianceTerm(factors));
      if (!in.skip('*')) {
        return term;
      }
    }
  }

  private CovarianceFactor factor() {
    int start = in.position();
    FactorKind kind = kind();
    in.expect('(', "( and the columns, as in " + kind.key() + "(x)");
    List<FormulaColumn> columns = new ArrayList<>();
    if (!in.sees(')') && !in.sees(';')) {
      while (!seesKey()) {
        columns.add(column());
        if (!in.skip(',')) {
          if (!in.sees(';') && !in.sees(')')) {
            throw in.expected("a comma, ; or ). A name with spaces or signs goes in quotes");
          }
          break;
        }
      }
    }
    in.skip(';');
    List<String> labels = new ArrayList<>();
    Map<ParameterKind, List<Double>> values = new EnumMap<>(ParameterKind.class);
    while (!in.skip(')')) {
      parameter(kind, columns.size(), labels, values);
      if (!in.skip(',') && !in.skip(';') && !in.sees(')')) {
        throw in.expected("a comma or )");
      }
    }
    return at(start, () -> new CovarianceFactor(kind, columns, labels, values, null));
  }

  private FactorKind kind() {
    int start = in.position();
    if (in.sees('(')) {
      throw in.refusal(start, "a formula is a sum of products: multiply the brackets out");
    }
    String word = in.word();
    String problem =
        word.matches("[-.\\d].*")
            ? "a number cannot be a factor: write it as a factor's variance="
            : word.equalsIgnoreCase("nugget")
                ? "the nugget is given apart from the formula"
                : "expected " + alternatives(KINDS.stream().map(FactorKind::key), " or ");
    return KINDS.stream()
        .filter(kind -> kind.key().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() -> in.refusal(start, problem));
  }

  private boolean seesKey() {
    int start = in.position();
    boolean seen = !in.word().isEmpty() && in.sees('=');
    in.goBackTo(start);
    return seen;
  }

  private FormulaColumn column() {
    int start = in.position();
    String name = in.name("the name of a column");
    if (!in.skip('(')) {
      return new FormulaColumn(List.of(name), false);
    }
    if (!name.equalsIgnoreCase("lonlat")) {
      throw in.refusal(start, "expected a column or lonlat(lon,lat). A name with ( goes in quotes");
    }
    List<String> names = list(() -> in.name("the name of a column"));
    in.expect(')', "a comma or )");
    return at(start, () -> new FormulaColumn(names, true));
  }

  private void parameter(
      FactorKind kind, int columns, List<String> labels, Map<ParameterKind, List<Double>> values) {
    int start = in.position();
    String word = in.word();
    if (word.isEmpty()) {
      throw in.expected("name=value or )");
    }
    if (kind.hasValuesByLabel() && word.equalsIgnoreCase("labels") && labels.isEmpty()) {
      in.expect('=', "= and the labels");
      labels.addAll(oneOrList(() -> in.name("a label")));
      return;
    }
    ParameterKind key =
        kind.parameters().stream()
            .filter(known -> known.key().equalsIgnoreCase(word))
            .findFirst()
            .orElseThrow(() -> in.refusal(start, unknown(kind, word)));
    if (values.containsKey(key)) {
      throw in.refusal(start, key.key() + " is given twice");
    }
    in.expect('=', "= and a value");
    int first = in.position();
    if (key == ParameterKind.RANGE && columns > 0 && in.word().equalsIgnoreCase("each")) {
      values.put(key, Collections.nCopies(columns, Double.NaN));
    } else {
      in.goBackTo(first);
      values.put(key, oneOrList(() -> value(kind, key)));
    }
  }

  private static String unknown(FactorKind kind, String word) {
    if (word.matches("[-.\\d].*")) {
      return "expected name=value. A list goes in brackets, as in [1,2], and decimals follow a point";
    }
    Stream<String> keys =
        kind.parameters().stream()
            .filter(key -> key != ParameterKind.TIME_SCALE)
            .map(ParameterKind::key);
    return kind.key() + " has no " + word + "; it takes " + alternatives(keys, " and ");
  }

  private double value(FactorKind kind, ParameterKind key) {
    int start = in.position();
    double value = in.skip('?') ? Double.NaN : in.number();
    return at(start, () -> CovarianceFactor.checked(kind, key, value));
  }

  private <T> List<T> oneOrList(Supplier<T> entry) {
    if (!in.skip('[')) {
      return List.of(entry.get());
    }
    List<T> entries = list(entry);
    in.expect(']', "a comma or ]");
    return entries;
  }

  private <T> List<T> list(Supplier<T> entry) {
    List<T> entries = new ArrayList<>();
    do {
      entries.add(entry.get());
    } while (in.skip(','));
    return entries;
  }

  /** Makes something, and gives a refusal this place. */
  private <T> T at(int position, Supplier<T> maker) {
    try {
      return maker.get();
    } catch (BadInputException e) {
      throw in.refusal(position, String.valueOf(e.getMessage()));
    }
  }

  private static String alternatives(Stream<String> words, String beforeLast) {
    return words.collect(Collectors.joining(", ")).replaceFirst(", (?=[^,]*$)", beforeLast);
  }
}
