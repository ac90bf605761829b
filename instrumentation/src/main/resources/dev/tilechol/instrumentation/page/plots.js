// Charts of curves, and the place on the page of each chart and map.

const CURVE_COLOURS = ["#2b6cb0", "#e8871e", "#2a9d8f", "#b0489b", "#8a5a2b", "#d1403f", "#7fb8e0", "#1c2530"];
const GUIDE_COLOUR = "#7d8792";
const FEW_POINTS = 200;

/** The range of some values, with a little room, from zero if that is near, and never empty. */
function padded(values) {
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const room = Math.max((high - low) * 0.04, Math.abs(high) * 1e-9) || 1;
  return [low > 0 && low < high / 4 ? -room : low - room, high + room];
}

const hasBand = ({ style, points }) => style === "LINE" && points.some((point) => point.length > 2);

function drawBand(frame, { points, colour }) {
  const edge = (end) => points.map((point) => [point[0], point[end] ?? point[1]]);
  frame.trace([...edge(2), ...edge(3).reverse()]);
  frame.pen.fillStyle = colour + "40";
  frame.pen.fill();
}

function drawPoints(frame, { points, colour }) {
  const few = points.length <= FEW_POINTS;
  for (const [x, y, ...interval] of points) {
    if (interval.length) {
      frame.line(interval.map((end) => [x, end]), colour, [], 1);
    }
    frame.dot(x, y, few ? 3 : 1.8, few ? colour : colour + "99");
  }
}

function drawChart(canvas, plot) {
  const points = plot.curves.flatMap((curve) => curve.points);
  const x = padded(points.map((point) => point[0]));
  const y = padded(points.flatMap((point) => point.slice(1)));
  const frame = new Frame(canvas, { height: 280, x, y, bottom: 40, left: leftMargin(y) });
  labelAxes(frame, plot, 0);
  // Bands lie beneath dots, and lines on top, so that nothing hides a thinner thing.
  const joined = plot.curves.filter(({ style, points }) => style !== "DOTS" && points.length > 1);
  joined.filter(hasBand).forEach((curve) => drawBand(frame, curve));
  plot.curves.filter((curve) => !joined.includes(curve) || curve.style === "MEASURED").forEach((curve) => drawPoints(frame, curve));
  for (const { points, style, colour } of joined) {
    frame.line(points, colour, style === "GUIDE" ? [5, 4] : [], points.length > 2 * FEW_POINTS ? 1.2 : 2);
  }
}

const drawings = data.plots.map((plot) => {
  // A command's own results go beside its answer; tables describe the run, and go last.
  const figure = append(document.getElementById(plot.table ? "plots" : "results"), "figure");
  figure.classList.toggle("wide", plot.curves?.some(hasBand) ?? false);
  append(figure, "h3", plot.title);
  append(figure, "figcaption", plot.caption);
  const canvas = addCanvas(figure);
  const names = [...new Set(plot.curves?.map((curve) => curve.name))];
  plot.curves?.forEach((curve) => {
    curve.colour = curve.style === "GUIDE" ? GUIDE_COLOUR : CURVE_COLOURS[names.indexOf(curve.name) % CURVE_COLOURS.length];
  });
  addLegend(figure, names.length > 1 ? names.map((name) => plot.curves.find((curve) => curve.name === name)) : []);
  return () => canvas.clientWidth > 0 && (plot.curves ? drawChart : drawMap)(canvas, plot);
});
// A figure's width is known only once all are in place, and in a fold only once that is open.
addEventListener("resize", () => drawings.forEach((draw) => draw()));
document.querySelector("details")?.addEventListener("toggle", () => dispatchEvent(new Event("resize")));
drawings.forEach((draw) => draw());
