// Turns the mouse and the keyboard into calls.
const stage = byId("stage");
const picture = stage.firstElementChild;
const SHORTEST_DRAG = 4; // pixels of the window
const PAUSE = 250; // ms that end a run of clicks, or a turn of the wheel
let held; // the tool that the player chose for the mouse, if any
let points = []; // what has been clicked for it so far
let stroke, pending, wheeled = [0, 0];

function hold(tool) {
  [held, points] = [tool, []];
  for (const each of shown.controls.tools) formOf(each).querySelector(".hold")?.setAttribute("aria-pressed", each === tool);
  drawPoints(points);
  describeGestures();
}

function describeGestures() {
  const { click, drag, wheel, typing, keys, arrows } = shown.controls;
  const mouse = held
    ? [`${held.name}: click or drag${held.points === 1 ? "" : " to give its points"}${held.points === null ? ", then press Enter" : ""}`]
    : [click && `Click: ${click}`, drag && `Drag: ${drag}`];
  const others = [wheel && `Wheel: ${wheel}`, typing && `Letters, then Enter: ${typing}`, keys && `Other keys: ${keys}`, Object.keys(arrows).length && "Arrow keys move"];
  byId("gestures").textContent = shown.picture ? [...mouse, ...others].filter(Boolean).join(" · ") : "Ctrl+Enter sends the answer.";
}

function drawPoints(given) {
  const line = given.length > 1 ? [{ role: "action", form: "line", points: given }] : [];
  drawMarks(stage, [...line, ...given.slice(0, 1).map((point) => ({ role: "action", form: "point", points: [point] }))]);
}

// The pixel of the picture under the mouse, which may lie outside it.
function pixelAt({ clientX, clientY }) {
  const box = picture.getBoundingClientRect();
  const { naturalWidth: width, naturalHeight: height } = picture;
  const scale = Math.min(box.width / width, box.height / height);
  return [(clientX - box.x - box.width / 2) / scale + width / 2, (clientY - box.y - box.height / 2) / scale + height / 2].map(Math.round);
}
const within = ([x, y]) => [Math.max(0, Math.min(x, picture.naturalWidth - 1)), Math.max(0, Math.min(y, picture.naturalHeight - 1))];
const isInside = (pixel) => String(within(pixel)) === String(pixel);
const modifiers = (event) => ["ctrl", "alt", "shift", "meta"].filter((name) => event[`${name}Key`]);
const takes = (tool, name) => tool.parameters.some((each) => each.name === name);
const canPlay = () => shown && !shown.end && !busy;

stage.oncontextmenu = (event) => event.preventDefault();
stage.onmousedown = (event) => {
  if (canPlay() && isInside(pixelAt(event))) stroke = { from: event, path: [pixelAt(event)] };
};
addEventListener("mousemove", (event) => {
  const pixel = pixelAt(event);
  byId("pointer").textContent = shown?.picture && isInside(pixel) ? pixel.join(", ") : "";
  if (!stroke) return;
  stroke.path.push(within(pixel));
  const freehand = (held ?? toolNamed(shown.controls.drag))?.points === null;
  drawPoints([...points, ...(freehand ? stroke.path : [stroke.path[0], within(pixel)])]);
});
addEventListener("mouseup", (event) => {
  if (!stroke) return;
  const { from, path } = stroke;
  stroke = undefined;
  const moved = Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) >= SHORTEST_DRAG;
  const tool = held ?? toolNamed((moved && shown.controls.drag) || shown.controls.click);
  const given = {
    ...(event.button && { button: ["left", "middle", "right"][event.button] }),
    ...(modifiers(event).length && { keys: modifiers(event) }),
    ...(event.detail > 1 && pending && { count: Math.min(event.detail, 3) }),
  };
  if (!tool || (event.button && !takes(tool, "button"))) return drawPoints(points);
  if (tool.points === null) {
    points.push(...(moved ? thinned(path, tool) : [path[0]]));
    return held ? drawPoints(points) : call(tool, points.splice(0));
  }
  points.push(path[0], ...(moved && tool.points > 1 ? [within(pixelAt(event))] : []));
  drawPoints(points);
  if (points.length < tool.points) return;
  const complete = points.splice(0);
  if (takes(tool, "count")) afterPause(() => call(tool, complete, given));
  else call(tool, complete, given);
});

function thinned(path, tool) {
  const count = Math.min(path.length, tool.parameters.find(isPoint).most ?? 50);
  return Array.from({ length: count }, (_, at) => path[Math.round((at * (path.length - 1)) / Math.max(1, count - 1))]);
}

function afterPause(finish) {
  clearTimeout(pending);
  pending = setTimeout(() => ((pending = undefined), (wheeled = [0, 0]), finish()), PAUSE);
}

stage.addEventListener("wheel", (event) => {
  if (!canPlay() || !shown.controls.wheel || !isInside(pixelAt(event))) return;
  event.preventDefault();
  wheeled = [wheeled[0] + event.deltaX, wheeled[1] + event.deltaY];
  const [dx, dy] = wheeled.map(Math.round);
  afterPause(() => call(toolNamed(shown.controls.wheel), [pixelAt(event)], { dx, dy }));
});

stage.onkeydown = (event) => {
  const { key } = event;
  // Shift+Tab is the keyboard's way out of the picture.
  if (!canPlay() || ["Control", "Alt", "Shift", "Meta"].includes(key) || (key === "Tab" && event.shiftKey)) return;
  const { arrows, typing, keys } = shown.controls;
  const needed = (name) => toolNamed(name).parameters.find((each) => each.required);
  const isLetter = [...key].length === 1 && (event.getModifierState("AltGraph") || modifiers(event).every((name) => name === "shift"));
  if (points.length && key === "Enter") call(held, points);
  else if (points.length && key === "Escape") hold(held);
  else if (arrows[key]) event.repeat || call(toolNamed(arrows[key]));
  else if (typing && isLetter) return fieldOf(toolNamed(typing), needed(typing)).focus(); // the letter then lands in that field
  else if (keys) {
    const names = [...modifiers(event), key === " " ? "Space" : key];
    call(toolNamed(keys), [], { [needed(keys).name]: needed(keys).many ? names : names.join("+") });
  } else return;
  event.preventDefault();
};
