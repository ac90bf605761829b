package dev.tilechol.inputs.files;

import static dev.tilechol.inputs.files.Sources.pick;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Writes matrices, given by rows, in a random one of each format's dialects. */
public final class MatrixSamples {
  private MatrixSamples() {}

  /** A matrix with many zeros, whose entries every width of float holds exactly. */
  public static double[][] random(int rows, int columns, boolean symmetric, Random random) {
    var a = new double[rows][columns];
    double unit = random.nextBoolean() ? 1 : 1.0 / 64;
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        a[i][j] =
            symmetric && j < i
                ? a[j][i]
                : random.nextBoolean() ? 0 : unit * random.nextInt(-999, 999);
      }
    }
    return a;
  }

  public static byte[] matrixMarket(double[][] a, boolean mayBeDeclared, Random random) {
    boolean coordinate = random.nextBoolean();
    boolean declared = mayBeDeclared && random.nextBoolean();
    boolean upper = coordinate && random.nextBoolean();
    String gap = pick(random, " ", "\t", "   ");
    String exponent = pick(random, "e", "E", "D");
    var entries = new ArrayList<String>();
    for (int j = 0; j < a[0].length; j++) {
      for (int i = declared ? j : 0; i < a.length; i++) {
        String value = String.format(Locale.ROOT, "%.17e", a[i][j]).replace("e", exponent);
        String place = declared && upper ? (j + 1) + gap + (i + 1) : (i + 1) + gap + (j + 1);
        if (!coordinate || a[i][j] != 0 || random.nextInt(9) == 0) {
          entries.add(pick(random, "", gap) + (coordinate ? place + gap : "") + value);
        }
      }
    }
    if (coordinate) {
      Collections.shuffle(entries, random);
    }
    String kind =
        (coordinate ? "coordinate" : "array")
            + gap
            + pick(random, "real", "double")
            + gap
            + (declared ? pick(random, "symmetric", "hermitian") : "general");
    var lines =
        new ArrayList<>(
            List.of(a.length + gap + a[0].length + (coordinate ? gap + entries.size() : "")));
    lines.addAll(entries);
    for (int extra = random.nextInt(4); extra > 0; extra--) {
      lines.add(random.nextInt(lines.size() + 1), pick(random, "", "  ", "% Müller, 3 3 5", "%"));
    }
    lines.addFirst(
        "%%MatrixMarket matrix " + (random.nextBoolean() ? kind : kind.toUpperCase(Locale.ROOT)));
    return Sources.saved(lines, random);
  }

  public static byte[] npy(double[][] a, Random random) {
    int rows = a.length;
    int columns = a[0].length;
    boolean fortran = random.nextBoolean();
    String type = pick(random, "<f8", ">f8", "<f4", ">f4");
    var body = ByteBuffer.allocate(rows * columns * (type.charAt(2) - '0'));
    body.order(type.startsWith("<") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    for (int k = 0; k < rows * columns; k++) {
      double value = fortran ? a[k % rows][k / rows] : a[k / columns][k % columns];
      var _ = type.endsWith("8") ? body.putDouble(value) : body.putFloat((float) value);
    }
    String shape = columns == 1 && random.nextBoolean() ? rows + "," : rows + ", " + columns;
    byte[] bytes = npy(random.nextInt(1, 4), type, fortran, shape, body.array());
    return random.nextInt(4) == 0 ? Sources.gzip(bytes) : bytes;
  }

  static byte[] npy(int version, String type, boolean fortran, String shape, byte[] body) {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }   \n"
            .formatted(type, fortran ? "True" : "False", shape);
    String lead =
        "\223NUMPY"
            + (char) version
            + "\0"
            + (char) header.length()
            + (version == 1 ? "\0" : "\0\0\0");
    byte[] head = (lead + header).getBytes(StandardCharsets.ISO_8859_1);
    return ByteBuffer.allocate(head.length + body.length).put(head).put(body).array();
  }
}
