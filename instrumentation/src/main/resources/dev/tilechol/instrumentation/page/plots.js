// The figures with axes of their own: charts of curves, and coloured maps.

const CURVE_COLOURS = ["#2b6cb0", "#e8871e", "#2a9d8f", "#b0489b", "#8a5a2b", "#d1403f", "#7fb8e0", "#1c2530"];
const GUIDE_COLOUR = "#9aa3ad";
// Light to dark, so that the order survives printing in grey and colour blindness.
const RAMP = [[253, 243, 190], [160, 214, 170], [62, 170, 184], [44, 108, 176], [52, 44, 128]];
const BLANK = 0;
const OFF_SCALE = 255;

function rampColour(share) {
  const position = share * (RAMP.length - 1);
  const below = Math.min(Math.floor(position), RAMP.length - 2);
  return RAMP[below].map((part, i) => part + (position - below) * (RAMP[below + 1][i] - part));
}

/** The range of some values, with a little room, and never empty. */
function padded(values) {
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const room = Math.max((high - low) * 0.04, Math.abs(high) * 1e-9) || 1;
  return [low - room, high + room];
}

function labelAxes(frame, plot, leastStep) {
  frame.xAxis("", leastStep);
  frame.yAxis("", leastStep);
  frame.text(plot.xLabel, MARGIN.left + frame.width / 2, MARGIN.top + frame.height + 30, "center");
  frame.pen.save();
  frame.pen.rotate(-Math.PI / 2);
  frame.text(plot.yLabel, -MARGIN.top - frame.height / 2, 7, "center");
  frame.pen.restore();
}

function drawChart(canvas, plot) {
  const points = plot.curves.flatMap((curve) => curve.points);
  const x = padded(points.map((point) => point[0]));
  const y = padded(points.flatMap((point) => point.slice(1)));
  const frame = new Frame(canvas, { height: 260, x, y, bottom: 40 });
  labelAxes(frame, plot, 0);
  for (const { points, style, colour } of plot.curves) {
    if (style !== "DOTS" && points.length > 1) {
      frame.line(points, colour, style === "GUIDE" ? [5, 4] : []);
      if (style !== "MEASURED") {
        continue;
      }
    }
    frame.pen.fillStyle = colour;
    for (const [px, py, ...interval] of points) {
      if (interval.length) {
        frame.line(interval.map((end) => [px, end]), colour, [], 1);
      }
      frame.pen.beginPath();
      frame.pen.arc(frame.x(px), frame.y(py), 3, 0, 2 * Math.PI);
      frame.pen.fill();
    }
  }
}

function rasterImage(plot) {
  const cells = Uint8Array.from(atob(plot.cells), (letter) => letter.charCodeAt(0));
  const pixels = new ImageData(plot.width, cells.length / plot.width);
  cells.forEach((level, i) => {
    if (level !== BLANK) {
      pixels.data.set([...(level === OFF_SCALE ? [0, 0, 0] : rampColour((level - 1) / (OFF_SCALE - 2))), 255], 4 * i);
    }
  });
  const image = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
  image.getContext("2d").putImageData(pixels, 0, 0);
  return image;
}

function drawMap(canvas, plot) {
  const [x, y] = [plot.extent.slice(0, 2), plot.extent.slice(2)];
  const room = canvas.clientWidth - MARGIN.left - 90;
  const aspect = Math.min(2, Math.max(0.33, Math.abs((y[1] - y[0]) / (x[1] - x[0]))));
  const height = Math.min(340, room * aspect);
  const right = canvas.clientWidth - MARGIN.left - height / aspect;
  const frame = new Frame(canvas, { height, x, y, bottom: 40, right });
  labelAxes(frame, plot, plot.table ? 1 : 0);
  frame.pen.clearRect(MARGIN.left, MARGIN.top, frame.width, height);
  frame.pen.imageSmoothingEnabled = false;
  frame.pen.drawImage(rasterImage(plot), MARGIN.left, MARGIN.top, frame.width, height);

  const left = MARGIN.left + frame.width + 14;
  for (let row = 0; row < height; row++) {
    frame.pen.fillStyle = `rgb(${rampColour(1 - row / height)})`;
    frame.pen.fillRect(left, MARGIN.top + row, 12, 1.5);
  }
  for (const share of [0, 0.5, 1]) {
    const value = plot.low + share * (plot.high - plot.low);
    frame.text(brief(value, 4), left + 17, MARGIN.top + (1 - share) * height, "left");
  }
}

for (const plot of data.plots) {
  // A command's own results go beside its answer; tables describe the run, and go last.
  const figure = append(document.getElementById(plot.table ? "plots" : "results"), "figure");
  append(figure, "h3", plot.title);
  append(figure, "figcaption", plot.caption);
  const canvas = addCanvas(figure);
  plot.curves?.forEach((curve, i) => {
    curve.colour = curve.style === "GUIDE" ? GUIDE_COLOUR : CURVE_COLOURS[i % CURVE_COLOURS.length];
  });
  addLegend(figure, plot.curves ?? []);
  const draw = () => (plot.curves ? drawChart : drawMap)(canvas, plot);
  addEventListener("resize", draw);
  draw();
}
