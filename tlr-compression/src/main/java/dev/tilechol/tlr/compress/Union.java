package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The sum of U Vᵀ and a tile whose columns are orthogonal to U, which needs no compression. */
final class Union {
  private record Term(Matrix u, Matrix v, double squaredNorm) {}

  private Union() {}

  /** Dense past the limit. The result may take over the storage of the arguments. */
  static Tile of(Matrix u, Matrix v, Tile other, int rankLimit, Workspace work) {
    return switch (other) {
      case Tile.Zero _ -> new Tile.LowRank(u, v);
      case Tile.Dense(Matrix values) -> {
        Gemm.addOuter(1, u, v, values, work);
        yield other;
      }
      case Tile.LowRank low when u.columns() + low.tileRank() > rankLimit -> {
        Matrix values = Matrix.zeros(u.rows(), v.rows());
        Gemm.addOuter(1, u, v, values, work);
        Gemm.addOuter(1, low.u(), low.v(), values, work);
        yield new Tile.Dense(values);
      }
      case Tile.LowRank low -> {
        List<Term> terms = new ArrayList<>();
        addTerms(u, v, terms);
        addTerms(low.u(), low.v(), terms);
        yield byFallingNorm(terms, u.rows(), v.rows());
      }
    };
  }

  private static void addTerms(Matrix u, Matrix v, List<Term> terms) {
    for (int j = 0; j < u.columns(); j++) {
      terms.add(new Term(u.column(j), v.column(j), v.squaredNorm(j)));
    }
  }

  /** Products with a tile use only its leading columns where they can. */
  private static Tile byFallingNorm(List<Term> terms, int rows, int columns) {
    terms.sort(Comparator.comparingDouble(Term::squaredNorm).reversed());
    Matrix u = Matrix.zeros(rows, terms.size());
    Matrix v = Matrix.zeros(columns, terms.size());
    for (int j = 0; j < terms.size(); j++) {
      u.column(j).assign(terms.get(j).u);
      v.column(j).assign(terms.get(j).v);
    }
    return new Tile.LowRank(u, v);
  }
}
