package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.data.LabelColumn;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.solver.api.Folds;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say which rows are held out together. */
final class FoldOptions {
  private static final int USUAL_FOLDS = 10;

  @Option(
      names = "--folds",
      paramLabel = "K|loo",
      converter = CountOrLoo.class,
      description =
          "Deal into K folds, or leave out each place, label or block in turn. Default: 10.")
  private @Nullable FoldCount folds;

  @Option(
      names = "--folds-by",
      paramLabel = "COLUMN",
      description = "One fold for each label of this column, unless --folds K deals them.")
  private @Nullable String column;

  @Option(
      names = "--folds-block",
      paramLabel = "SIZE",
      description = "Deal blocks of space with this side; km on the globe.")
  private @Nullable Double side;

  /** The value of {@code --folds}, which is empty for one fold for each group. */
  record FoldCount(OptionalInt count) {}

  /** Refuses, before the data are read, what no data would mend. */
  void check() {
    if (column != null && side != null) {
      throw new UsageException("give --folds-by or --folds-block, not both.");
    }
    if (side != null && side <= 0) {
      throw new UsageException("--folds-block must be positive, not " + side + ".");
    }
  }

  Folds over(SolverSession run, Dataset rows) {
    Folds groups =
        column != null
            ? Folds.byLabel(LabelColumn.of(rows, column, run.console()::warn))
            : side != null ? Folds.byBlock(side) : Folds.leaveOneOut();
    OptionalInt usual =
        column != null || rows.size() <= USUAL_FOLDS
            ? OptionalInt.empty()
            : OptionalInt.of(USUAL_FOLDS);
    return new Folds(groups.grouping(), folds == null ? usual : folds.count(), run.seed());
  }

  /** What the folds are made of, in the plural. */
  String groups() {
    return column != null ? "labels of " + column : side != null ? "blocks" : "places";
  }

  static final class CountOrLoo implements ITypeConverter<FoldCount> {
    @Override
    public FoldCount convert(String text) {
      if (text.strip().equalsIgnoreCase("loo")) {
        return new FoldCount(OptionalInt.empty());
      }
      if (!text.strip().matches("[-+.\\d].*")) {
        throw new TypeConversionException("must be a whole number or loo");
      }
      return new FoldCount(OptionalInt.of((int) Values.whole(text, Integer.MAX_VALUE)));
    }
  }
}
