package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NumPy's array file, versions 1 to 3, with one or two axes of real numbers. */
final class Npy implements StoredMatrix {
  private static final String MAGIC = "\223NUMPY";
  private static final int ALIGNMENT = 64;

  private final String name;
  private final InputStream in;
  private final int rows;
  private final int columns;
  private final boolean byColumns;
  private final String type;
  private final ToDoubleFunction<ByteBuffer> decoder;
  private final int width;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).limit(0);
  private long consumed;

  Npy(String name, InputStream in) throws IOException {
    this.name = name;
    this.in = in;
    String header = readHeader(name, in);
    String description = field(name, header, "descr", "['\"]([^'\"]*)|\\[").group(1);
    if (description == null || !description.matches("[<>|=].*")) {
      throw BadInputException.inFile(name, "it holds records; save a plain array of floats");
    }
    type = description.substring(1);
    decoder = decoder(name, type);
    width = type.charAt(1) - '0';
    buffer.order(description.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    byColumns = field(name, header, "fortran_order", "(True|False)").group(1).equals("True");
    String shape = field(name, header, "shape", "\\(([0-9L, ]*)\\)").group(1);
    Matcher axes = Pattern.compile("(\\d{1,18})L?,(?:(\\d{1,18})L?,?)?").matcher("");
    if (!axes.reset(shape.replace(" ", "")).matches()) {
      throw BadInputException.inFile(
          name,
          "the array has the shape " + TextReader.quote(shape) + "; it must have one or two axes");
    }
    long first = Long.parseLong(axes.group(1));
    long second = axes.group(2) == null ? 1 : Long.parseLong(axes.group(2));
    InputLimits.require(name, Math.max(first, second), InputLimits.ROWS, "rows or columns");
    rows = (int) first;
    columns = (int) second;
  }

  static boolean recognizes(InputStream in) throws IOException {
    return Source.startsWith(in, MAGIC);
  }

  static void write(OutputStream out, double[][] columns) throws IOException {
    String shape = "(" + columns[0].length + ", " + columns.length + ")";
    String header = "{'descr': '<f8', 'fortran_order': True, 'shape': " + shape + ", }";
    header += " ".repeat(Math.floorMod(-(MAGIC.length() + 5 + header.length()), ALIGNMENT)) + "\n";
    String lead = MAGIC + "\1\0" + (char) header.length() + "\0";
    out.write((lead + header).getBytes(StandardCharsets.ISO_8859_1));
    var bytes = ByteBuffer.allocate(8 * columns[0].length).order(ByteOrder.LITTLE_ENDIAN);
    for (double[] column : columns) {
      bytes.asDoubleBuffer().put(column);
      out.write(bytes.array());
    }
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public SymmetricMatrix readSymmetric() throws IOException {
    double asymmetry = type.equals("f4") ? Symmetry.SINGLE_ASYMMETRY : Symmetry.DOUBLE_ASYMMETRY;
    // The rows of a symmetric matrix are its columns, so either order is read as it comes.
    var symmetry = new Symmetry(name, asymmetry, !byColumns);
    SymmetricMatrix matrix =
        DenseSymmetric.ofWholeColumns(name, rows, this::next, () -> 0, symmetry);
    requireEnd();
    return matrix;
  }

  @Override
  public double[][] readColumns() throws IOException {
    var values = new double[columns][rows];
    for (long k = 0; k < (long) rows * columns; k++) {
      values[column(k)][row(k)] = next();
    }
    requireEnd();
    return values;
  }

  private int row(long k) {
    return (int) (byColumns ? k % rows : k / columns);
  }

  private int column(long k) {
    return (int) (byColumns ? k / rows : k % columns);
  }

  private double next() throws IOException {
    if (!buffer.hasRemaining()) {
      buffer.clear().limit(in.readNBytes(buffer.array(), 0, buffer.capacity()));
    }
    if (buffer.remaining() < width) {
      String counts = (long) rows * columns + " values, and it ends after " + consumed;
      throw BadInputException.inFile(name, "the file is truncated: its header promises " + counts);
    }
    double value = decoder.applyAsDouble(buffer);
    if (!Double.isFinite(value)) {
      String place = "row " + (row(consumed) + 1) + ", column " + (column(consumed) + 1);
      throw BadInputException.inFile(
          name, place + " (counting from 1) holds " + value + "; every entry must be finite");
    }
    consumed++;
    return value;
  }

  private void requireEnd() throws IOException {
    if (buffer.hasRemaining() || in.read() >= 0) {
      throw BadInputException.inFile(
          name, "more data follow the " + consumed + " values that its header promises");
    }
  }

  private static String readHeader(String name, InputStream in) throws IOException {
    int version = bytes(in, MAGIC.length() + 2).get(MAGIC.length());
    if (version < 1 || version > 3) {
      throw BadInputException.inFile(name, "version " + version + " of .npy is not known");
    }
    long length =
        version == 1 ? bytes(in, 2).getChar() : Integer.toUnsignedLong(bytes(in, 4).getInt());
    InputLimits.require(name, length, InputLimits.NPY_HEADER_BYTES, "bytes of header");
    return new String(bytes(in, (int) length).array(), StandardCharsets.ISO_8859_1);
  }

  private static ByteBuffer bytes(InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Matcher field(String name, String header, String key, String value) {
    Matcher match = Pattern.compile("['\"]" + key + "['\"] *: *(?:" + value + ")").matcher(header);
    if (!match.find()) {
      throw BadInputException.inFile(name, "the .npy header is damaged: it gives no " + key);
    }
    return match;
  }

  private static ToDoubleFunction<ByteBuffer> decoder(String name, String type) {
    return switch (type) {
      case "f8" -> ByteBuffer::getDouble;
      case "f4" -> ByteBuffer::getFloat;
      case "i8" -> bytes -> (double) bytes.getLong();
      case "i4" -> ByteBuffer::getInt;
      case "i2" -> ByteBuffer::getShort;
      case "i1" -> ByteBuffer::get;
      case "u4" -> bytes -> (double) Integer.toUnsignedLong(bytes.getInt());
      case "u2" -> ByteBuffer::getChar;
      case "u1" -> bytes -> Byte.toUnsignedInt(bytes.get());
      default -> {
        String what =
            type.startsWith("c") ? "complex numbers" : "the type " + TextReader.quote(type);
        throw BadInputException.inFile(name, "it holds " + what + "; save it as real float64");
      }
    };
  }
}
