package dev.tilechol.benchmarks.speed;

/** A product that updates m by n entries with sums of k terms. */
record ProductShape(Form form, int m, int n, int k) {
  /** A B, Aᵀ B or A Bᵀ. */
  enum Form {
    PLAIN,
    INNER,
    OUTER
  }

  /** Reads a text such as "PLAIN 1024 16 128". */
  static ProductShape parse(String text) {
    String[] words = text.split(" ", -1);
    return new ProductShape(
        Form.valueOf(words[0]),
        Integer.parseInt(words[1]),
        Integer.parseInt(words[2]),
        Integer.parseInt(words[3]));
  }

  double flops() {
    return 2.0 * m * n * k;
  }
}
