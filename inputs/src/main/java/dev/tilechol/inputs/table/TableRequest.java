package dev.tilechol.inputs.table;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the caller knows of a table before it is read.
 *
 * @param names of columns that it is likely to have; they tell the header from the lines near it
 * @param missing more cells that stand for no value
 * @param everyRow whether a row stays even if it has the name of a total or a comment
 */
public record TableRequest(List<String> names, List<String> missing, boolean everyRow) {
  /** The keys of the names, without those that are the numbers of columns. */
  Set<String> keys() {
    return names.stream()
        .filter(name -> !Spelling.isNumber(name))
        .map(Names::key)
        .collect(Collectors.toSet());
  }

  /** Whether a cell among numbers or times stands for no value. */
  boolean isMissing(String cell) {
    return Spelling.isMissing(cell) || listsAsMissing(cell);
  }

  /** Whether a cell is one of the missing ones, in any case, or the same number as one of them. */
  boolean listsAsMissing(String cell) {
    for (String code : missing) {
      double value = Spelling.value(code, '.');
      if (code.equalsIgnoreCase(cell)
          || value == Spelling.value(cell, cell.contains(".") ? '.' : ',')) {
        return true;
      }
    }
    return false;
  }
}
