// Uses the page as a reader would, and leaves what it saw in an output element.
const errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("securitypolicyviolation", (event) => errors.push(event.blockedURI));

addEventListener("load", () => {
  const fold = document.querySelector("details");
  const folded = !fold.open && fold.contains(document.getElementById("timeline"));
  fold.addEventListener("toggle", () => look(folded));
  fold.open = true;
});

function look(folded) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const hasPixel = (canvas, test) => {
    const bytes = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    return bytes.some((red, i) => i % 4 === 0 && test(red, bytes[i + 1], bytes[i + 2], bytes[i + 3]));
  };
  const pictures = () => all("figure canvas").map((canvas) => canvas.toDataURL());
  const timeline = document.querySelector("#timeline canvas");
  const point = (type, left) => {
    const box = timeline.getBoundingClientRect();
    timeline.dispatchEvent(new PointerEvent(type, { clientX: box.left + left, clientY: box.top + 14, bubbles: true }));
  };

  const markup = document.querySelector("h1").textContent;
  const places = ["#command", ".warning", "dt", "dd", "#answer pre", "#summary", "#workers .legend span", "#results h3", "#results figcaption"];
  const seen = [
    "the run is folded: " + folded,
    "figures: " + all("figure canvas").length,
    "blank figures: " + all("figure canvas").filter((c) => !hasPixel(c, (r, g, b, a) => a > 0)).length,
    "images: " + document.images.length,
    "text kept: " + (markup.startsWith("</" + "script>") && places.every((p) => all(p)[0].textContent.endsWith(markup))),
    "critical path marked: " + hasPixel(timeline, (r, g, b) => r === 224 && g === 30 && b === 30),
  ];
  point("pointermove", 70);
  seen.push("first bar: " + document.getElementById("tip").textContent);

  const before = pictures();
  point("pointerdown", 100);
  point("pointerup", 200);
  const zoomed = pictures();
  seen.push("time charts that a drag redraws: " + zoomed.filter((picture, i) => picture !== before[i]).length);
  document.getElementById("reset").click();
  seen.push("reset restores: " + (pictures().join() === before.join()));

  seen.unshift("errors: " + (errors.join("; ") || "none"));
  document.body.appendChild(document.createElement("output")).textContent = seen.join("\n");
}
