package dev.tilechol.cli.options;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.cli.report.ReportOptions;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Multicast;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The options of every subcommand that factors. */
public final class SolverOptions {
  @Option(
      names = "--factorization",
      paramLabel = "KIND",
      converter = FactorizationName.class,
      description = "auto (default), nested or flat.")
  private FactorizationKind factorization = FactorizationKind.AUTO;

  @Option(
      names = "--accuracy",
      paramLabel = "E",
      description = "Greatest error of a log-determinant or log-likelihood. Default: 0.01.")
  private @Nullable Double accuracy;

  @Option(
      names = "--tolerance",
      paramLabel = "E",
      description =
          "Take the flat factorization, with this error allowed in each tile of the matrix scaled to"
              + " unit diagonal; 0 keeps every tile dense.")
  private @Nullable Double tolerance;

  @Option(
      names = "--tile-size",
      paramLabel = "B",
      description = "Rows in a tile of the flat factorization.")
  private @Nullable Integer tileSize;

  @Option(
      names = "--threads",
      paramLabel = "T",
      description = "Workers in each rank. Default: the rank's share of the cores.")
  private @Nullable Integer threads;

  @Option(names = "--ranks", paramLabel = "P", description = "Run P ranks inside this process.")
  private int ranks = 1;

  @Mixin TransportOptions connection;

  @Option(
      names = "--process-grid",
      paramLabel = "PxQ",
      converter = Sides.class,
      description = "Lay the ranks out in P rows and Q columns. Default: chosen.")
  private @Nullable ProcessGrid processGrid;

  @Option(
      names = "--lookahead",
      paramLabel = "L",
      description = "Tile columns by which work near the diagonal runs ahead. Default: chosen.")
  private @Nullable Integer lookahead;

  @Option(
      names = "--multicast",
      paramLabel = "TREE",
      converter = MulticastName.class,
      description = "How a tile reaches many ranks: auto (default), star, chain or binomial.")
  private Multicast multicast = Multicast.AUTO;

  @Option(
      names = "--checkpoint",
      paramLabel = "DIR",
      description = "Save finished work in this folder, and resume from it.")
  private @Nullable Path checkpoint;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Seed of all random choices. Default: 0.")
  long seed;

  @Option(
      names = "--perturb",
      paramLabel = "SPEC",
      description = "Plant a fault, such as latency=5ms or slow-rank=1:4. May be repeated.")
  private List<String> perturbations = new ArrayList<>();

  @Option(names = "--dry-run", description = "Print the estimated memory and time, and stop.")
  boolean dryRun;

  @Mixin MethodOptions methods;

  @Mixin ProfileOption profile;

  @Mixin ReportOptions report;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  /** What a subcommand does while it has the solver. */
  public interface Work {
    Result apply(SolverSession run) throws IOException;
  }

  /** Starts the solver, does the work, writes the page and the trace, and stops the solver. */
  public Result run(Console console, Work work) throws IOException {
    SolverSession session;
    Result result;
    try (Solver solver = builder(console).build()) {
      console.joinAs(solver.processRank());
      session = new SolverSession(solver, console, this);
      result = session.perform(work);
    }
    return session.conclude(result);
  }

  private SolverBuilder builder(Console console) {
    SolverBuilder builder =
        Solver.builder()
            .factorization(factorization)
            .ranks(ranks)
            .multicast(multicast)
            .seed(seed)
            .trace(report.wantsTrace())
            .onWarning(console::warn);
    ifGiven(accuracy, builder::accuracy);
    ifGiven(tolerance, builder::tolerance);
    ifGiven(tileSize, builder::tileSize);
    ifGiven(threads, builder::threads);
    connection.applyTo(builder);
    ifGiven(processGrid, grid -> builder.processGrid(grid.rows(), grid.columns()));
    ifGiven(lookahead, builder::lookahead);
    ifGiven(profile.path(), builder::profile);
    ifGiven(checkpoint, builder::checkpoint);
    for (var choice : methods.choices().entrySet()) {
      if (choice.getValue()) {
        builder.enable(choice.getKey());
      } else {
        builder.disable(choice.getKey());
      }
    }
    perturbations.forEach(builder::perturb);
    return builder.onProgress(new ProgressDisplay(console));
  }

  private static <T> void ifGiven(@Nullable T value, Consumer<T> setter) {
    if (value != null) {
      setter.accept(value);
    }
  }

  /** The value of {@code --process-grid}. */
  public record ProcessGrid(int rows, int columns) {}

  /** Reads PxQ. */
  public static final class Sides implements ITypeConverter<ProcessGrid> {
    @Override
    public ProcessGrid convert(String text) {
      if (!text.matches("\\d{1,9}[xX]\\d{1,9}")) {
        throw new TypeConversionException("must be two whole numbers, such as 4x2");
      }
      String[] sides = text.split("[xX]", -1);
      return new ProcessGrid(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]));
    }
  }

  /** Reads the name of a factorization. */
  public static final class FactorizationName implements ITypeConverter<FactorizationKind> {
    @Override
    public FactorizationKind convert(String text) {
      return Values.choice(text, List.of(FactorizationKind.values()));
    }
  }

  /** Reads the name of a multicast tree. */
  public static final class MulticastName implements ITypeConverter<Multicast> {
    @Override
    public Multicast convert(String text) {
      return Values.choice(text, List.of(Multicast.values()));
    }
  }
}
