package dev.tilechol.cli.data;

import java.util.List;

/**
 * How far a table is taken at its word.
 *
 * @param missing the cells that the user says are missing
 * @param fillCodes whether a fill code far outside its column is missing too
 * @param asIs whether unlikely places and labels are obeyed
 * @param keepCopies whether rows that are exact copies all count
 */
public record ReadingRules(
    List<String> missing, boolean fillCodes, boolean asIs, boolean keepCopies) {}
