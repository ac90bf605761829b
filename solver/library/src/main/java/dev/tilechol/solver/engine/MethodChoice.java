package dev.tilechol.solver.engine;

import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.driver.FlatFactorization;
import dev.tilechol.solver.flat.driver.FlatMethod;
import dev.tilechol.solver.flat.driver.FlatTolerances;
import dev.tilechol.solver.flat.storage.Checkpoint;
import dev.tilechol.solver.nested.NestedCheckpoint;
import dev.tilechol.solver.nested.NestedMethod;
import dev.tilechol.solver.nested.NestedTask;
import dev.tilechol.solver.report.Layout;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.storage.RankFolder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one place that knows which factorizations there are, and chooses among them. */
final class MethodChoice {
  private MethodChoice() {}

  /**
   * The methods to try, in order. Each is prepared only once those before it have given up.
   *
   * @param tolerance what the flat factorization starts from, if not from its default
   */
  static List<Supplier<FactorizationMethod>> candidates(
      SolverContext context,
      InputMatrix input,
      OptionalDouble tolerance,
      @Nullable CheckpointFolder checkpoint) {
    double start = tolerance.orElseGet(() -> defaultFlatTolerance(input));
    if (checkpoint != null) {
      return checkpointed(context, input, start, checkpoint);
    }
    Supplier<FactorizationMethod> flat = () -> FlatMethod.of(context, input, start, null);
    Optional<NestedMethod> nested = nested(context, input, asked(context.settings()));
    return nested.isEmpty() ? List.of(flat) : List.of(nested::get, flat);
  }

  /**
   * What a folder holds selects its factorization. A flat one that takes over from the nested one
   * has a folder within it, so that the same command resumes it, whatever that asked for.
   */
  private static List<Supplier<FactorizationMethod>> checkpointed(
      SolverContext context, InputMatrix input, double flatTolerance, CheckpointFolder given) {
    FactorizationKind asked = asked(context.settings());
    var saved = NestedCheckpoint.in(given, input, context.ranks());
    var folder = new CheckpointFolder(saved.folder(), given.followsFit());
    Supplier<FactorizationMethod> flat = () -> FlatMethod.of(context, input, flatTolerance, folder);
    if (saved.exists()) {
      if (asked == FactorizationKind.FLAT) {
        throw RankFolder.ofAnotherProblem(folder.path(), "the nested factorization");
      }
      asked = FactorizationKind.NESTED;
    } else if (holdsFlat(folder, context)) {
      if (asked == FactorizationKind.NESTED) {
        throw RankFolder.ofAnotherProblem(folder.path(), "the flat factorization");
      }
      return List.of(flat);
    }
    var fallback = new CheckpointFolder(folder.path().resolve("flat"), folder.followsFit());
    Supplier<FactorizationMethod> takeOver =
        () -> {
          saved.discard();
          return FlatMethod.of(context, input, flatTolerance, fallback);
        };
    if (holdsFlat(fallback, context)) {
      return List.of(takeOver);
    }
    Optional<NestedMethod> nested =
        nested(context, input, asked).map(method -> method.keeping(saved));
    return nested.isPresent()
        ? List.of(nested::get, takeOver)
        : List.of(asked == FactorizationKind.NESTED ? takeOver : flat);
  }

  private static boolean holdsFlat(CheckpointFolder folder, SolverContext context) {
    return Checkpoint.identityIn(folder.path(), context.ranks()).isPresent();
  }

  /** The methods for a part of a matrix, which start as the whole one's factor ended. */
  static List<Supplier<FactorizationMethod>> like(
      Factor whole, SolverContext context, InputMatrix part) {
    double tolerance = whole.accuracy().tolerance();
    if (whole.factorization() == FactorizationKind.FLAT) {
      return List.of(() -> FlatMethod.of(context, part, tolerance, null));
    }
    Supplier<FactorizationMethod> flat =
        () -> FlatMethod.of(context, part, defaultFlatTolerance(part), null);
    Optional<NestedMethod> nested = NestedMethod.of(context, part.geometry().orElseThrow());
    return nested.isEmpty()
        ? List.of(flat)
        : List.of(() -> nested.get().startingAt(tolerance), flat);
  }

  /** The factorization that the options call for. Refuses options that call for both. */
  static FactorizationKind asked(Settings settings) {
    List<String> slowed = Perturbation.parse(settings.perturbations()).slowedClasses();
    Map<String, Boolean> flatOnly = new LinkedHashMap<>();
    flatOnly.put("tolerance", settings.tolerance().isPresent());
    flatOnly.put("tileSize", settings.tileSize().isPresent());
    flatOnly.put("processGrid", settings.grid() != null);
    flatOnly.put("lookahead", settings.lookahead().isPresent());
    flatOnly.put(
        "perturb", !Collections.disjoint(slowed, TaskClasses.of(CholeskyTask.class).names()));
    String flatOption = flatOnly.keySet().stream().filter(flatOnly::get).findFirst().orElse(null);
    boolean flat = flatOption != null || settings.factorization() == FactorizationKind.FLAT;
    boolean slowsNested = !Collections.disjoint(slowed, TaskClasses.of(NestedTask.class).names());
    if (flatOption != null && settings.factorization() == FactorizationKind.NESTED) {
      throw BadInputException.inParameter(
          flatOption,
          "has a meaning only for the flat factorization, but the nested one was asked for");
    }
    if (flat && slowsNested) {
      throw BadInputException.inParameter(
          "perturb", "slows a task of the nested factorization, but this run takes the flat one");
    }
    return flat
        ? FactorizationKind.FLAT
        : slowsNested ? FactorizationKind.NESTED : settings.factorization();
  }

  /** The nested method, if it was asked for or should be the faster. */
  static Optional<NestedMethod> nested(
      SolverContext context, InputMatrix input, FactorizationKind asked) {
    if (asked == FactorizationKind.FLAT) {
      return Optional.empty();
    }
    Optional<PointCovariance> points = input.geometry().filter(_ -> input.isSemidefinite());
    if (asked == FactorizationKind.AUTO) {
      return points.flatMap(covariance -> NestedMethod.ifFaster(context, covariance));
    }
    Optional<NestedMethod> method =
        NestedMethod.of(
            context,
            points.orElseThrow(
                () ->
                    BadInputException.inParameter(
                        "factorization",
                        "can be nested only for a built-in covariance over points")));
    if (method.isEmpty()) {
      context.warn(
          "the nested factorization gave up: in so many dimensions, too few tiles lie apart. Going on with the flat one.");
    }
    return method;
  }

  /** The flat method, and how it has laid the matrix out. */
  record LaidOut(FactorizationMethod method, Layout layout) {}

  static LaidOut flat(SolverContext context, InputMatrix input, double tolerance) {
    FlatMethod method = FlatMethod.of(context, input, tolerance, null);
    TileLayout tiles = method.layout();
    return new LaidOut(
        method,
        new Layout(
            tiles.tiling().tileSize(),
            tiles.processRows(),
            tiles.processColumns(),
            tiles.lookahead()));
  }

  /** The method whose runs differ in their given tile size alone. */
  static FactorizationMethod forTuning(SolverContext context, InputMatrix input, double tolerance) {
    return FlatMethod.inKdOrder(context, input, tolerance);
  }

  static double defaultFlatTolerance(InputMatrix input) {
    return FlatTolerances.start(input.relativeNugget());
  }

  /** Reads a saved factor, and refuses that of another matrix than the given one. */
  static Factorization load(SolverContext context, Path file, @Nullable InputMatrix input) {
    return FileFormat.NESTED_FACTOR.isFormatOf(file)
        ? NestedMethod.load(context, file, input)
        : FlatFactorization.load(context, file, input);
  }

  /** The names of the tasks in which a fault can be planted. */
  static List<String> taskClasses() {
    return Stream.of(CholeskyTask.class, NestedTask.class)
        .flatMap(type -> TaskClasses.of(type).names().stream())
        .toList();
  }
}
