// The figures that share the run's time axis, and zoom together.

let view = [0, data.seconds];
const timeCharts = [];
const windowSeconds = data.seconds / data.path.length;

const steps = (values) => values.flatMap((v, i) => [[i * windowSeconds, v], [(i + 1) * windowSeconds, v]]);
const rising = (values) => [[0, 0], ...values.map((v, i) => [(i + 1) * windowSeconds, v])];
const isVisible = (layer) => layer.shares.some((share) => share > 0.002);
const classEntries = data.classes.map((c, i) => ({
  name: c.meaning ? `${c.name}: ${c.meaning}` : c.name,
  colour: coolColour(i),
  shares: c.shares,
}));

function zoom(range) {
  view = range;
  document.getElementById("reset").hidden = view[0] === 0 && view[1] === data.seconds;
  timeCharts.forEach((draw) => draw());
}

function timeAt(canvas, event) {
  const width = canvas.clientWidth - MARGIN.left - MARGIN.right;
  const share = (event.clientX - canvas.getBoundingClientRect().left - MARGIN.left) / width;
  return view[0] + Math.min(1, Math.max(0, share)) * (view[1] - view[0]);
}

function makeZoomable(canvas, describe) {
  let anchor = null;
  const dragged = (event) => [anchor, timeAt(canvas, event)].sort((a, b) => a - b);
  canvas.className = "zoomable";
  canvas.onpointerdown = (event) => (anchor = timeAt(canvas, event));
  canvas.onpointermove = (event) =>
    showTip(event, anchor === null ? describe(event) : dragged(event).map((t) => brief(t, 4) + " s").join(" to "));
  addEventListener("pointerup", (event) => {
    if (anchor !== null) {
      const [from, to] = dragged(event);
      if (to - from > Math.max((view[1] - view[0]) / 200, data.seconds / 1e6)) {
        zoom([from, to]);
      }
    }
    anchor = null;
  });
  canvas.onpointerleave = (event) => showTip(event, "");
  canvas.ondblclick = () => zoom([0, data.seconds]);
}

/** Adds a chart on the time axis, with the ends of the phases marked. */
function timeChart(id, { height, y, axis, draw, legend = [], describe = () => "" }) {
  const figure = document.getElementById(id);
  const canvas = addCanvas(figure);
  addLegend(figure, legend);
  makeZoomable(canvas, (event) => describe(timeAt(canvas, event), event.offsetY - MARGIN.top));
  timeCharts.push(() => {
    const frame = new Frame(canvas, { height, x: view, y });
    frame.xAxis(" s");
    axis(frame);
    frame.clipped(() => {
      draw(frame);
      for (const { start } of data.phases.slice(1)) {
        frame.line([[start, y[0]], [start, y[1]]], styleColour("ink"), [4, 3], 1);
      }
    });
  });
}

function phaseStrip() {
  const canvas = document.getElementById("phases");
  makeZoomable(canvas, (event) => data.phases.find((p) => timeAt(canvas, event) <= p.end)?.name ?? "");
  timeCharts.push(() => {
    const frame = new Frame(canvas, { height: 24, x: view, y: [0, 1], bottom: 4 });
    frame.text("Phase", MARGIN.left - 6, frame.y(0.5), "right");
    frame.clipped(() => {
      for (const { start, end, cause, name } of data.phases) {
        const [left, right] = [frame.x(Math.max(start, view[0])), frame.x(Math.min(end, view[1]))];
        frame.area([[start, 1], [end, 1]], styleColour(cause));
        const label = [name, cause].find((text) => frame.pen.measureText(text).width + 6 < right - left);
        frame.text(label ?? "", (left + right) / 2, frame.y(0.5), "center", cause === "throttled" ? "#000" : "#fff");
      }
    });
  });
}

function workerChart() {
  const idle = data.idle.map((layer) => ({ ...layer, colour: styleColour(layer.cause) }));
  const layers = [...classEntries, ...idle].filter(isVisible);
  let sums = data.path.map(() => 0);
  const tops = layers.map((layer) => (sums = sums.map((sum, i) => sum + 100 * layer.shares[i])));
  timeChart("workers", {
    height: 130,
    y: [0, 100],
    axis: (frame) => frame.yAxis("%"),
    legend: layers,
    draw(frame) {
      for (let i = layers.length - 1; i >= 0; i--) {
        frame.area(steps(tops[i]), layers[i].colour);
      }
    },
  });
}

function pathChart() {
  const curves = [
    { name: "the clock", colour: styleColour("overhead"), points: [[0, 0], [data.seconds, data.seconds]], dash: [6, 4] },
    { name: "chain of the most urgent tasks", colour: coolColour(1), points: rising(data.urgentPath) },
    { name: "urgent chain with transfers", colour: coolColour(0), points: rising(data.urgentPathWithTransfers), remote: true },
    { name: "longest chain so far", colour: styleColour("critical-path"), points: rising(data.path) },
    { name: "longest chain with transfers", colour: styleColour("communication"), points: rising(data.pathWithTransfers), remote: true },
  ].filter((curve) => data.ranks > 1 || !curve.remote);
  timeChart("path", {
    height: 130,
    y: [0, data.seconds],
    axis: (frame) => frame.yAxis(" s"),
    legend: curves,
    draw: (frame) => curves.forEach((curve) => frame.line(curve.points, curve.colour, curve.dash)),
  });
}

function timeline() {
  const { lanes, chain, ticks: perRun, merged, workers } = data.timeline;
  const tick = data.seconds / perRun;
  const laneHeight = Math.max(2, Math.min(26, Math.floor(400 / lanes.length)));
  const gap = laneHeight > 5 ? 2 : 0;
  const red = "#e01e1e";
  document.querySelector("#timeline figcaption").append(
    merged ? " Very short tasks are drawn together; the trace has each one." : "",
    lanes.length < workers ? ` Only ${lanes.length} of the ${workers} workers are shown.` : "",
  );
  const fill = (frame, start, length, top, height) =>
    frame.pen.fillRect(frame.x(start * tick), top, (frame.width * length * tick) / (view[1] - view[0]), height);
  timeChart("timeline", {
    height: laneHeight * lanes.length,
    y: [lanes.length, 0],
    legend: [...classEntries.filter(isVisible), { name: "on the critical path", colour: red }],
    axis(frame) {
      let free = 0;
      lanes.forEach(({ rank, worker }, i) => {
        const top = frame.y(i + 0.5);
        if (top >= free && (data.ranks === 1 || lanes[i - 1]?.rank !== rank)) {
          frame.text(data.ranks === 1 ? "worker " + worker : "rank " + rank, MARGIN.left - 6, top, "right");
          free = top + 12;
        }
      });
    },
    draw(frame) {
      lanes.forEach(({ bars }, i) => {
        for (const [start, length, taskClass] of bars) {
          if ((start + length) * tick >= view[0] && start * tick <= view[1]) {
            frame.pen.fillStyle = coolColour(taskClass);
            fill(frame, start, length, frame.y(i), laneHeight - gap);
          }
        }
      });
      const shown = chain.filter(([, , lane]) => lane >= 0);
      const ends = shown.flatMap(([start, length, lane]) => [[start * tick, lane + 0.5], [(start + length) * tick, lane + 0.5]]);
      frame.line(ends, red + "66", [], 1);
      frame.pen.fillStyle = red;
      for (const [start, length, lane] of shown) {
        fill(frame, start, length, frame.y(lane + 0.33), Math.max(2, laneHeight / 3));
      }
    },
    describe(time, top) {
      const lane = lanes[Math.floor(top / laneHeight)];
      const bar = lane?.bars.find(([start, length]) => start * tick <= time && time <= (start + length) * tick);
      return bar
        ? `${data.classes[bar[2]].name} ${bar[3]}: ${brief(bar[1] * tick * 1e3)} ms on rank ${lane.rank}, worker ${lane.worker}`
        : "";
    },
  });
}

/** A small chart of one quantity, left out of the page if it has nothing to show. */
function levelChart(id, { values, shown = true, unit = "", name, colour = coolColour(5) }) {
  if (!shown) {
    document.getElementById(id).remove();
    return;
  }
  timeChart(id, {
    height: 64,
    y: [0, Math.max(...values) || 1],
    axis: (frame) => frame.yAxis(unit),
    legend: [{ name, colour }],
    draw: (frame) => frame.area(steps(values), colour),
  });
}

phaseStrip();
workerChart();
pathChart();
timeline();
levelChart("queue", { values: data.ready, name: "tasks ready to start" });
levelChart("traffic", { values: data.traffic, shown: data.ranks > 1, name: "megabytes a second, over all links" });
levelChart("pauses", {
  values: data.paused.map((share) => 100 * Math.min(1, share)),
  shown: data.paused.reduce((sum, share) => sum + share) > 0.02 * data.paused.length,
  unit: "%",
  name: "share of the time",
  colour: styleColour("jvm"),
});
document.getElementById("reset").onclick = () => zoom([0, data.seconds]);
addEventListener("resize", () => zoom(view));
zoom(view);
