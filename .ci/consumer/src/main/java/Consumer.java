import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Solver;

void main() {
  try (Solver solver = Solver.builder().build()) {
    Cholesky factor = solver.factor(Matern.of(1, 0.05, 0.5).over(Points.grid(2000, 1)));
    int simd = factor.run().orElseThrow().simdBits();
    IO.println("{\"logdet\": " + factor.logDeterminant() + ", \"simd\": " + simd + "}");
  }
}
