package dev.tilechol.instrumentation.page;

import static dev.tilechol.instrumentation.text.Figures.brief;
import static dev.tilechol.instrumentation.text.Figures.percent;
import static dev.tilechol.instrumentation.text.Figures.seconds;

import dev.tilechol.instrumentation.api.ThreadArrivals;
import java.io.IOException;

/** The part of the page on how evenly workers finished the steps that they shared. */
final class ArrivalSection {
  private static final double SMALLEST_P = 0.001;

  private ArrivalSection() {}

  static String html(ThreadArrivals arrivals) throws IOException {
    return Template.resource("arrivals.html")
        .replace("{{steps}}", Long.toString(arrivals.steps()))
        .replace("{{reclaimable}}", seconds(arrivals.reclaimableSeconds()))
        .replace("{{idle}}", percent(arrivals.idleRatio()))
        .replace("{{interquartile}}", seconds(arrivals.interquartileSeconds()))
        .replace("{{laggards}}", percent(arrivals.laggardShare()))
        .replace("{{normality}}", normality(arrivals));
  }

  private static String normality(ThreadArrivals arrivals) {
    if (Double.isNaN(arrivals.shapiroWilkP())) {
      return "There are too few different arrivals to test their distribution.";
    }
    return "Do arrivals scatter like a bell curve? A p below 0.05 says that they do not. For "
        + arrivals.sampleSize()
        + " of them, p is "
        + p(arrivals.dagostinoP())
        + " by D'Agostino's test, "
        + p(arrivals.shapiroWilkP())
        + " by Shapiro-Wilk and "
        + p(arrivals.andersonDarlingP())
        + " by Anderson-Darling.";
  }

  private static String p(double value) {
    return value < SMALLEST_P ? "below " + SMALLEST_P : brief(value);
  }
}
