// Coloured maps of sites, and of tables. A cell is one byte: blank, a level, or off the scale.

// Lightness runs one way, or one way from the middle, so that the order survives colour blindness.
const PALETTES = {
  LEVEL: [[54, 24, 100], [56, 84, 150], [34, 144, 146], [104, 200, 104], [250, 230, 70]],
  AMOUNT: [[253, 243, 190], [246, 184, 110], [222, 110, 90], [156, 52, 112], [60, 24, 90]],
  SIGNED: [[28, 84, 160], [120, 174, 216], [252, 252, 250], [238, 146, 112], [168, 28, 42]],
};
const BLANK = 0;
const OFF_SCALE = 255;
const TALLEST_MAP = 420;

function paletteColour(name, share) {
  const stops = PALETTES[name];
  const position = share * (stops.length - 1);
  const below = Math.min(Math.floor(position), stops.length - 2);
  return stops[below].map((part, i) => Math.round(part + (position - below) * (stops[below + 1][i] - part)));
}

const levelColour = (plot, level) =>
  level === OFF_SCALE ? [0, 0, 0] : paletteColour(plot.palette, (level - 1) / (OFF_SCALE - 2));

function drawCells(frame, plot) {
  const cells = Uint8Array.from(atob(plot.cells), (letter) => letter.charCodeAt(0));
  const pixels = new ImageData(plot.width, plot.height);
  const colours = Array.from({ length: 256 }, (_, level) => (level === BLANK ? [0, 0, 0, 0] : [...levelColour(plot, level), 255]));
  cells.forEach((level, i) => pixels.data.set(colours[level], 4 * i));
  const image = Object.assign(document.createElement("canvas"), { width: plot.width, height: plot.height });
  image.getContext("2d").putImageData(pixels, 0, 0);
  const [left, right, bottom, top] = plot.extent;
  const width = frame.x(right) - frame.x(left);
  // Cells smaller than a pixel are blended, or some would not show.
  frame.pen.imageSmoothingEnabled = width * devicePixelRatio < plot.width;
  frame.pen.drawImage(image, frame.x(left), frame.y(top), width, frame.y(bottom) - frame.y(top));
}

function drawDots(frame, plot) {
  const [left, right, bottom, top] = plot.extent;
  const count = plot.dots.length / 2;
  const radius = Math.max(1, Math.min(4.5, 0.45 * Math.sqrt((frame.width * frame.height) / count)));
  Object.assign(frame.pen, { strokeStyle: "#0006", lineWidth: 0.6 });
  for (let i = 0; i < plot.dots.length; i += 2) {
    const across = ((plot.dots[i] % plot.width) + 0.5) / plot.width;
    const down = (Math.floor(plot.dots[i] / plot.width) + 0.5) / plot.height;
    frame.dot(left + across * (right - left), top + down * (bottom - top), radius, `rgb(${levelColour(plot, plot.dots[i + 1])})`);
    if (radius > 3) {
      frame.pen.stroke();
    }
  }
}

/** Round values on the colour scale, each with how far along it lies. */
function keyTicks({ low, high, logarithmic }, count) {
  if (!(high - low > 1e-9 * Math.abs(high))) {
    return [[Number(brief(low, 6)), 0.5]];
  }
  const share = (value) => (logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low));
  let values = ticks([low, high], count);
  if (logarithmic && high > 8 * low) {
    const powers = ticks([Math.floor(Math.log10(low)), Math.log10(high)], count, 1);
    const multiples = high > 300 * low ? [1] : [1, 2, 5];
    values = powers.flatMap((power) => multiples.map((m) => Number(m + "e" + power))).filter((v) => low <= v && v <= high);
  }
  return values.map((value) => [value, share(value)]);
}

function drawKey(frame, plot) {
  const left = frame.left + frame.width + 10;
  for (let row = 0; row < frame.height; row++) {
    frame.pen.fillStyle = `rgb(${paletteColour(plot.palette, 1 - row / frame.height)})`;
    frame.pen.fillRect(left, MARGIN.top + row, 12, 1.5);
  }
  // An end is pointed if some values lie beyond it.
  for (const share of [plot.below && 0, plot.above && 1].filter(Number.isInteger)) {
    const base = MARGIN.top + (1 - share) * frame.height;
    frame.pen.fillStyle = `rgb(${paletteColour(plot.palette, share)})`;
    frame.pen.fill(new Path2D(`M${left},${base} h12 l-6,${share ? -8 : 8} z`));
  }
  for (const [value, share] of keyTicks(plot, Math.max(5, frame.height / 40))) {
    const top = MARGIN.top + (1 - share) * frame.height;
    frame.text(tickLabel(value), left + 18, top, "left");
    frame.pen.fillRect(left + 12, top, 3, 1);
  }
}

/** A range about the same middle, so many times as long. */
function widened([from, to], times) {
  const more = ((to - from) * (Math.max(1, times) - 1)) / 2;
  return [from - more, to + more];
}

/** The ranges of x and y to show. Maps of about one region get one view, so that they can be compared. */
function mapView(plot) {
  const own = (map) => [map.extent.slice(0, 2), map.extent.slice(2)].map((range) => widened(range, map.dots ? 1.05 : 1));
  if (plot.table) {
    return own(plot);
  }
  const views = data.plots.filter((other) => other.extent && !other.table).map(own);
  const whole = [0, 1].map((axis) => [Math.min(...views.map((v) => v[axis][0])), Math.max(...views.map((v) => v[axis][1]))]);
  return own(plot).every(([from, to], axis) => to - from > (whole[axis][1] - whole[axis][0]) / 2) ? whole : own(plot);
}

function drawMap(canvas, plot) {
  let [x, y] = mapView(plot);
  const shape = plot.aspect ? Math.abs((plot.aspect * (y[1] - y[0])) / (x[1] - x[0])) : 0.75;
  // A thin strip keeps its shape, in a box that has room for the axes and the key.
  const box = Math.min(2.5, Math.max(0.4, shape));
  [x, y] = [widened(x, shape / box), widened(y, box / shape)];
  const left = leftMargin(y);
  const key = 30 + labelWidth(keyTicks(plot, TALLEST_MAP / 40).map(([value]) => value));
  const height = Math.min(TALLEST_MAP, (canvas.clientWidth - left - key) * box);
  const frame = new Frame(canvas, { height, x, y, bottom: 40, left, right: canvas.clientWidth - left - height / box });
  labelAxes(frame, plot, plot.table ? 1 : 0);
  frame.pen.fillStyle = plot.table ? "#fff" : styleColour("ground");
  frame.pen.fillRect(left, MARGIN.top, frame.width, height);
  frame.clipped(() => (plot.dots ? drawDots : drawCells)(frame, plot));
  drawKey(frame, plot);
}
