// Everything that a model or a user wrote reaches the page as text, never as markup.
const byId = (id) => document.getElementById(id);
const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const callItem = ({ text, result, refused }) =>
  element("li", {}, element("code", {}, text), element("span", { className: refused ? "refused" : "quiet" }, result));

// Draws marks, given in pixels of a stage's picture, over that picture.
function drawMarks(stage, marks) {
  const [picture, overlay] = stage.children;
  const { naturalWidth: width, naturalHeight: height } = picture;
  if (!width || !picture.clientWidth) return overlay.replaceChildren();
  const unit = Math.max(width / picture.clientWidth, height / picture.clientHeight); // one pixel of the window
  const labelled = [];
  overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  overlay.replaceChildren(...marks.map(({ role, form, points, radius, label }) => {
    const [[x, y], [lastX, lastY]] = [points[0], points.at(-1)];
    const parts = [];
    if (form === "ring") parts.push(shape("circle", { cx: x, cy: y, r: radius }));
    else if (form === "point") parts.push(...[1, 9].map((size) => shape("circle", { cx: x, cy: y, r: size * unit })));
    else parts.push(shape("polyline", { points: points.join(" ") }));
    if (form === "arrow") {
      const [fromX, fromY] = points.at(-2);
      const heading = Math.atan2(lastY - fromY, lastX - fromX);
      const barb = (turn) => [lastX - 13 * unit * Math.cos(heading + turn), lastY - 13 * unit * Math.sin(heading + turn)];
      parts.push(shape("polyline", { class: "tip", points: [barb(0.45), [lastX, lastY], barb(-0.45)].join(" ") }));
    }
    if (label) {
      const [side, anchor] = x > width * 0.7 ? [-1, "end"] : [1, "start"];
      const place = { x: x + side * 12 * unit, y: y + (y < 30 * unit ? 22 : -11) * unit };
      // Calls at one place get a line each.
      const isTaken = () => labelled.some((other) => Math.abs(other.x - place.x) < 150 * unit && Math.abs(other.y - place.y) < 14 * unit);
      while (isTaken()) place.y += (y < height / 2 ? 15 : -15) * unit;
      labelled.push(place);
      parts.push(shape("text", { ...place, "text-anchor": anchor, "font-size": 12 * unit }, label));
    }
    return shape("g", { class: role }, ...parts);
  }));
}
