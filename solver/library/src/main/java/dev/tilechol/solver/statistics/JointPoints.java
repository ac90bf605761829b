package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.Sites;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The points that are drawn together: any observations, and then the sites. Those at one place that
 * have no noise must get one value, so they share a row of the matrix.
 *
 * @param points one for each row
 * @param noise each row's white noise, with the nugget
 * @param kept for each row, its first point among all those given
 * @param rowOfPoint for each given point, its row
 */
@SuppressWarnings("ArrayRecordComponent")
public record JointPoints(Points points, double[] noise, int[] kept, int[] rowOfPoint) {
  /** The points of a request; {@code data} is null for unconditional draws. */
  public static JointPoints of(
      Covariance covariance, Draws request, @Nullable Sites data, Sites sites) {
    Points all = data == null ? sites.points() : join(data.points(), sites.points());
    var embedding = new Embedding(covariance, all);
    double[] atSites = request.fieldOnly() ? new double[sites.size()] : noise(embedding, sites);
    double[] noise = data == null ? atSites : join(noise(embedding, data), atSites);
    int[] rows = RepeatedPlaces.firstRows(embedding.axes(all), i -> noise[i] == 0);
    int[] kept = IntStream.range(0, rows.length).filter(i -> rows[i] == i).toArray();
    Arrays.setAll(rows, i -> Arrays.binarySearch(kept, rows[i]));
    return new JointPoints(all.select(kept), Vectors.pick(noise, kept), kept, rows);
  }

  /** The number of points that were given. */
  public int size() {
    return rowOfPoint.length;
  }

  /** The covariance matrix of the rows. */
  public SymmetricMatrix matrix(Covariance covariance) {
    return covariance.field().over(points, noise);
  }

  private static double[] noise(Embedding embedding, Sites sites) {
    double[] noise = ObservedSample.noiseAt(sites);
    Vectors.addScaled(1, embedding.nuggets(sites.points()), noise);
    return noise;
  }

  private static Points join(Points a, Points b) {
    Embedding.requireSameKind(a, b);
    double[][] axes = new double[a.dimensions()][];
    Arrays.setAll(axes, axis -> join(a.coordinates(axis), b.coordinates(axis)));
    Points places = a.isLonLat() ? Points.lonLat(axes[0], axes[1]) : Points.euclidean(axes);
    Points all = a.hasTime() ? places.withTime(join(a.times(), b.times())) : places;
    List<String> names = a.columnNames();
    int own = all.columnNames().size();
    all = all.named(names.subList(0, own).toArray(String[]::new));
    // A column that the sites lack is missed only if the covariance reads it.
    for (int c = own; c < names.size(); c++) {
      int other = b.columnNames().lastIndexOf(names.get(c));
      all = other < 0 ? all : all.withColumn(names.get(c), join(a.column(c), b.column(other)));
    }
    for (String name : a.labelNames().stream().filter(b.labelNames()::contains).toList()) {
      Stream<String> labels = Stream.concat(a.labels(name).stream(), b.labels(name).stream());
      all = all.withLabels(name, labels.toArray(String[]::new));
    }
    return all;
  }

  private static double[] join(double[] a, double[] b) {
    return DoubleStream.concat(Arrays.stream(a), Arrays.stream(b)).toArray();
  }
}
