package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import java.util.ArrayList;
import java.util.List;

/** Points with their covariates and noise variances. Nothing changes its arrays. */
@SuppressWarnings("ArrayRecordComponent")
public record Design(Points points, List<Term> terms, double[] noise) {
  /** The number of sites. */
  public int size() {
    return points.size();
  }

  /** This design with one more covariate. */
  public Design with(Term term) {
    for (Term other : terms) {
      if (other.name().equals(term.name())) {
        throw BadInputException.of("covariate \"" + term.name() + "\" is given twice");
      }
    }
    List<Term> more = new ArrayList<>(terms);
    more.add(term);
    return new Design(points, List.copyOf(more), noise);
  }

  /** The sites with the given indices. */
  public Design select(int[] rows) {
    List<Term> chosen = terms.stream().map(term -> term.select(rows)).toList();
    return new Design(points.select(rows), chosen, Vectors.pick(noise, rows));
  }

  /** The covariate that has the name and kind of one that the observations have. */
  <T extends Term> T term(String name, Class<T> kind) {
    for (Term term : terms) {
      if (term.name().equals(name) && kind.isInstance(term)) {
        return kind.cast(term);
      }
    }
    String entries = kind == Term.Labels.class ? "labels" : "numbers";
    throw BadInputException.of(
        "the sites need the covariate \""
            + name
            + "\", with "
            + entries
            + " as in the observations");
  }
}
