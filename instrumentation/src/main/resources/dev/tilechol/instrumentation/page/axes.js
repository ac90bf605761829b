"use strict";
// What all figures share: the data, canvases with axes, legends and the tooltip.
// Text from the data reaches the page only through textContent and fillText.

const data = JSON.parse(document.getElementById("data").textContent);
const MARGIN = { left: 64, right: 16, top: 8 };
const COOL = ["#2b6cb0", "#7fb8e0", "#2a9d8f", "#173f5f", "#9bd3ae", "#5e81ac", "#4d7c3a", "#b7c9e2"];

const styleColour = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name);
const coolColour = (index) => COOL[index % COOL.length];
const brief = (value, digits = 3) => String(Number(value.toPrecision(digits)));

function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

function addCanvas(figure) {
  const canvas = append(figure, "canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", figure.querySelector("h3").textContent);
  return canvas;
}

function addLegend(figure, entries) {
  const legend = append(figure, "div");
  legend.className = "legend";
  for (const { name, colour } of entries) {
    const entry = append(legend, "span");
    append(entry, "i").style.background = colour;
    entry.append(name);
  }
}

function showTip(event, text) {
  const tip = document.getElementById("tip");
  tip.hidden = !text;
  tip.textContent = text;
  tip.style.left = Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20) + "px";
  tip.style.top = event.clientY + 16 + "px";
}

/** About `count` round values between two ends, in either order, and two at least. */
function ticks([from, to], count, leastStep = 0) {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(leastStep, power * [1, 2, 5, 10, 20].find((m) => m * power >= rough));
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  if (length < 2 && step > leastStep && count < 8) {
    return ticks([from, to], count + 1, leastStep);
  }
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/** A round value in full, unless its zeros make it long. */
function tickLabel(value) {
  const [full, short] = [String(value), value.toExponential().replace("+", "")];
  return full.length > 7 && short.length < full.length ? short : full;
}

const labelWidth = (values) => 7.5 * Math.max(3, ...values.map((value) => tickLabel(value).length));

/** Room for a title and the labels of a vertical axis over this range. */
const leftMargin = (range) => 26 + labelWidth(ticks(range, 14));

/** A cleared canvas with a box in it, and the maps from values to the box's pixels. */
class Frame {
  constructor(canvas, { height, x, y, bottom = 22, left = MARGIN.left, right = MARGIN.right }) {
    const scale = devicePixelRatio;
    canvas.style.height = MARGIN.top + height + bottom + "px";
    canvas.width = canvas.clientWidth * scale;
    canvas.height = canvas.clientHeight * scale;
    this.pen = canvas.getContext("2d");
    this.pen.scale(scale, scale);
    this.pen.font = "12px " + getComputedStyle(document.body).fontFamily;
    this.width = canvas.clientWidth - left - right;
    Object.assign(this, { height, left, xRange: x, yRange: y });
  }

  x(value) {
    return this.left + (this.width * (value - this.xRange[0])) / (this.xRange[1] - this.xRange[0]);
  }

  y(value) {
    return MARGIN.top + (this.height * (this.yRange[1] - value)) / (this.yRange[1] - this.yRange[0]);
  }

  text(text, left, top, align, colour = styleColour("faint")) {
    Object.assign(this.pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    this.pen.fillText(text, left, top);
  }

  xAxis(unit = "", leastStep = 0) {
    for (const tick of ticks(this.xRange, Math.max(2.5, this.width / 80), leastStep)) {
      this.text(tickLabel(tick) + unit, this.x(tick), MARGIN.top + this.height + 13, "center");
      this.pen.fillRect(this.x(tick), MARGIN.top + this.height, 1, 4);
    }
  }

  yAxis(unit = "", leastStep = 0) {
    for (const tick of ticks(this.yRange, Math.max(3, this.height / 30), leastStep)) {
      this.text(tickLabel(tick) + unit, this.left - 6, this.y(tick), "right");
      this.pen.fillStyle = styleColour("rule");
      this.pen.fillRect(this.left, this.y(tick), this.width, 1);
    }
  }

  /** Draws inside the box only. */
  clipped(draw) {
    this.pen.save();
    this.pen.beginPath();
    this.pen.rect(this.left, MARGIN.top - 1, this.width, this.height + 2);
    this.pen.clip();
    draw();
    this.pen.restore();
  }

  trace(points) {
    this.pen.beginPath();
    points.forEach(([x, y]) => this.pen.lineTo(this.x(x), this.y(y)));
  }

  line(points, colour, dash = [], lineWidth = 2) {
    this.trace(points);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth });
    this.pen.setLineDash(dash);
    this.pen.stroke();
    this.pen.setLineDash([]);
  }

  dot(x, y, radius, colour) {
    this.pen.beginPath();
    this.pen.arc(this.x(x), this.y(y), radius, 0, 2 * Math.PI);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  area(points, colour) {
    this.trace([[points[0][0], 0], ...points, [points.at(-1)[0], 0]]);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }
}

function labelAxes(frame, plot, leastStep) {
  frame.xAxis("", leastStep);
  frame.yAxis("", leastStep);
  frame.text(plot.xLabel, frame.left + frame.width / 2, MARGIN.top + frame.height + 30, "center");
  frame.pen.save();
  frame.pen.rotate(-Math.PI / 2);
  frame.text(plot.yLabel, -MARGIN.top - frame.height / 2, 7, "center");
  frame.pen.restore();
}
