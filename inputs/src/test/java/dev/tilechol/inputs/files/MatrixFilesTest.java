package dev.tilechol.inputs.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.Entries;
import dev.tilechol.inputs.table.MatrixTables;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixFilesTest {
  @Property(seed = "2", tries = 300)
  void readsASymmetricMatrixHoweverItIsSaved(@ForAll long seed, @ForAll boolean npy) {
    var random = new Random(seed);
    int n = random.nextInt(1, 12);
    double[][] a = MatrixSamples.random(n, n, true, random);
    byte[] file = npy ? MatrixSamples.npy(a, random) : MatrixSamples.matrixMarket(a, true, random);
    assertThat(rows(MatrixTables.readSymmetric(Sources.of(file)))).isDeepEqualTo(a);
  }

  @Property(seed = "9", tries = 300)
  void anyBlockHoldsItsEntries(@ForAll long seed) {
    var random = new Random(seed);
    double[][] a = MatrixSamples.random(8, 8, true, random);
    var entries =
        (Entries)
            MatrixTables.readSymmetric(Sources.of(MatrixSamples.matrixMarket(a, true, random)));
    int top = random.nextInt(6);
    int left = random.nextInt(6);
    Matrix block =
        Matrix.wrap(random.doubles(25).toArray(), 5, 5)
            .block(1, 1, random.nextInt(1, 4), random.nextInt(1, 4));
    entries.fill(top, left, block);
    for (int i = 0; i < block.rows(); i++) {
      for (int j = 0; j < block.columns(); j++) {
        assertThat(block.get(i, j)).isEqualTo(a[top + i][left + j]);
      }
    }
    assertThat(entries.isZero(top, left, block.rows(), block.columns()))
        .isEqualTo(entries instanceof SparseSymmetric && block.squaredNorm() == 0);
  }

  @Property(seed = "3", tries = 200)
  void refusesAnyOneEntryOutOfSymmetry(@ForAll long seed, @ForAll boolean npy) {
    var random = new Random(seed);
    int n = random.nextInt(2, 9);
    double[][] a = MatrixSamples.random(n, n, true, random);
    int i = random.nextInt(n);
    int j = (i + random.nextInt(1, n)) % n;
    a[i][j] += 0.5;
    byte[] file = npy ? MatrixSamples.npy(a, random) : MatrixSamples.matrixMarket(a, false, random);
    assertThatThrownBy(() -> MatrixTables.readSymmetric(Sources.of(file)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not symmetric")
        .hasMessageContaining("row " + (i + 1) + ", column " + (j + 1) + " holds " + a[i][j]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          coordinate real symmetric/2 2 4/1 1 3/1 1 1/2 1 2/2 2 5
          coordinate real symmetric/2 2 4/1 1 4/1 2 2/2 1 2/2 2 5
          coordinate integer general/2 2 4/1 1 4 % the first/1 2 2/2 1 2/2 2 5
          coordinate real/2.0 2 4/1 1 4/1 2 2/2 1 2/2.000e0 2 5
          array real general/2 2/4 2/2 5
          array real general/2 2/4\u00a02/2 5
          array real general/2 2/4/1.9999999/2.0000001/5
          coordinate real general/2 2 4/1 1 4/1 2 1.9999999/2 1 2.0000001/2 2 5
          array real general/2 2/4/1.999999999999999/2.000000000000001/5
          """)
  void readsLooseFiles(String text) {
    assertThat(rows(read(text))).isDeepEqualTo(new double[][] {{4, 2}, {2, 5}});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          coordinate complex hermitian/1 1 1/1 1 4 0      | f:1: the matrix is complex
          coordinate pattern symmetric/1 1 1/1 1          | f:1: this is a pattern file
          coordinate real skew-symmetric/2 2 1/2 1 4      | f:1: the matrix is skew-symmetric
          coordinate real symmetric/2 2 3/1 1 4           | f:3: the file is truncated: its header promises 3 entries, and it ends after 1
          array real symmetric/2 2/4/2                    | f:4: the file is truncated
          array real symmetric                            | f: the file is truncated
          array real symmetric/2 2/4/2/2/5                | f:6: more entries follow the 3
          array real symmetric/2 2/4/2 5                  | f:4: expected only one value
          array real symmetric/2 2/4/nan/5                | f:4: expected a value, a number that is finite
          array real symmetric/2 2/4/1e999/5              | f:4: expected a value, a number that is finite
          array real symmetric/2 2/4/1,5/5                | f:4: expected a value, a number with a decimal point
          array real general/2 3/1/2/3/4/5/6              | f: the matrix is 2 by 3
          array real general/2 2/4/2/2.0001/5             | f:5: the matrix is not symmetric
          array real general/0 0                          | f: the matrix is empty
          coordinate real symmetric/2 2 1/0 0 4           | f:3: row 0 lies outside 1 to 2. Matrix Market counts from 1
          coordinate real symmetric/2 2 1/1 3 4           | f:3: column 3 lies outside
          coordinate real symmetric/2 2 1/1 1             | f:3: expected a value, but the line ends
          coordinate real symmetric/2 2 2/1 2 4/2 1 3     | f:4: the matrix is not symmetric
          coordinate real general/2 2 3/1 1 4/2 1 2/2 2 5 | f:4: the matrix is not symmetric
          """)
  void refusesWithThePlace(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          >f8  | 2, 2    | 24 | truncated: its header promises 4 values, and it ends after 3
          >f8  | 1, 1    | 24 | more data follow
          >f8  | 3, 3    | 72 | row 2, column 2 (counting from 1) holds NaN
          >c16 | 1, 1    | 16 | complex
          >f8  | 1, 1, 1 | 8  | one or two axes
          >f8  | 2,      | 16 | must be square
          <U3  | 1, 1    | 12 | the type "U3"
          """)
  void refusesNumpyFilesThatHoldNoRealMatrix(String type, String shape, int bytes, String message) {
    byte[] body = Arrays.copyOf(ByteBuffer.allocate(72).putDouble(32, Double.NaN).array(), bytes);
    Source file = Sources.of(MatrixSamples.npy(1, type, false, shape, body));
    assertThatThrownBy(() -> MatrixTables.readSymmetric(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4 2/2 5",
        "# fitted/4.0e+00,2.0e+00/2.0e+00,5.0e+00",
        "a;b/4,0;2/2;5",
        "a,b/a,4,2/b,2,5",
        ",a,Total/a,4,2/Total,2,5",
        "a,4,2/b,2,5",
        "a,b,unit/4,2,m/2,5,s",
        ",0,1/0,4,2/1,2,5",
        "0,1/4,2/2,5",
        "id,11,12/11,4,2/12,2,5",
        "\"\",\"1\",\"2\"/\"1\",4,2/\"2\",2,5",
        "\"1\" \"2\"/\"1\" 4 2/\"2\" 2 5"
      })
  void readsATableOfNumbers(String text) {
    assertThat(rows(MatrixTables.readSymmetric(Sources.of(text.replace('/', '\n')))))
        .isDeepEqualTo(new double[][] {{4, 2}, {2, 5}});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4,2/3,5                       | row 1, column 2 holds 2.0
          4.5,2,1/2,5,1                 | 2 by 3; it must be square
          4,2/2,NA                      | a matrix cannot lack a value
          1 1 4/2 1 2/2 2 5/3 3 1/3 1 1 | %%MatrixMarket
          """)
  void refusesATableThatIsNoSymmetricMatrix(String text, String message) {
    assertThatThrownBy(() -> MatrixTables.readSymmetric(Sources.of(text.replace('/', '\n'))))
        .hasMessageContaining(message);
  }

  @Test
  void keepsACoordinateFileSparse() {
    SymmetricMatrix matrix = read("coordinate real symmetric/2000000 2000000 1/2000000 1 7");
    assertThat(matrix.get(0, 1_999_999)).isEqualTo(7);
    assertThat(matrix.get(1, 1_999_999)).isZero();
  }

  @Test
  void refusesGzipThatIsCutShortOrDamaged() {
    String text = "%%MatrixMarket matrix array real general\n1 1\n4\n";
    byte[] packed = Sources.gzip(text.getBytes(StandardCharsets.UTF_8));
    Source cut = Sources.of(Arrays.copyOf(packed, packed.length - 3));
    assertThatThrownBy(() -> MatrixTables.readSymmetric(cut))
        .hasMessage("f: the file is truncated");
    packed[packed.length - 6]++;
    assertThatThrownBy(() -> MatrixTables.readSymmetric(Sources.of(packed)))
        .hasMessageContaining("gzip data are damaged");
  }

  private static SymmetricMatrix read(String text) {
    return MatrixTables.readSymmetric(
        Sources.of("%%MatrixMarket matrix " + text.replace('/', '\n')));
  }

  private static double[][] rows(SymmetricMatrix matrix) {
    var rows = new double[matrix.size()][matrix.size()];
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < rows.length; j++) {
        rows[i][j] = matrix.get(i, j);
      }
    }
    return rows;
  }
}
