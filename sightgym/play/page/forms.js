// A form for each tool. Its points come from the mouse, and its other arguments from its fields.
const isPoint = ({ kind }) => ["x", "y", "point"].includes(kind);
const toolNamed = (name) => shown.controls.tools.find((tool) => tool.name === name);
const formOf = (tool) => byId("tools").children[shown.controls.tools.indexOf(tool)];
const fieldOf = (tool, { name }) => [...formOf(tool).querySelectorAll("[data-name]")].find((field) => field.dataset.name === name);

function field(parameter) {
  const { name, kind, many, required, choices } = parameter;
  let input;
  if (choices.length) {
    const options = choices.map((choice, at) => new Option(choice, at, choice === parameter.default, choice === parameter.default));
    const unset = required || many || parameter.default !== null ? [] : [new Option("", "")];
    input = element("select", { multiple: many }, ...unset, ...options);
  } else if (many) input = element("input", { title: "Separate values with commas" });
  else if (kind === "boolean") input = element("input", { type: "checkbox", checked: parameter.default });
  else if (kind === "string") input = element("textarea", { rows: 1, spellcheck: false, onkeydown: sendOnEnter });
  else input = element("input", { type: "number", step: kind === "integer" ? 1 : "any", placeholder: parameter.default ?? "" });
  input.required = required && input.type !== "checkbox";
  input.dataset.name = name;
  return element("label", {}, name, input);
}

// Where there is no picture the text is a whole answer, and Enter starts a new line of it.
function sendOnEnter(event) {
  const sends = shown.picture ? !event.shiftKey : event.ctrlKey || event.metaKey;
  if (event.key !== "Enter" || !sends || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

function valueOf(input, { kind, many, choices }) {
  if (choices.length) {
    const picked = [...input.selectedOptions].filter((option) => option.value).map((option) => choices[option.value]);
    return many ? picked : picked[0];
  }
  if (input.type === "checkbox") return input.checked;
  const read = kind === "string" ? String : (text) => (isNaN(text) ? text : Number(text));
  if (input.value) return many ? input.value.split(",").map((each) => read(each.trim())) : read(input.value);
}

// `given` holds what a gesture says, such as the mouse button, for the tools that have such a parameter.
function call(tool, points = [], given = {}) {
  const missing = tool.parameters.filter((each) => !isPoint(each) && !(each.name in given)).map((each) => fieldOf(tool, each));
  if (!missing.every((input) => input.reportValidity())) return;
  const [left, values] = [[...points], {}];
  for (const parameter of tool.parameters) {
    const { name, kind, many } = parameter;
    if (kind === "x") values[name] = left[0]?.[0];
    else if (kind === "y") values[name] = left.shift()?.[1];
    else if (kind === "point") values[name] = many ? left.splice(0) : left.shift();
    else values[name] = given[name] ?? valueOf(fieldOf(tool, parameter), parameter);
    if (values[name] === parameter.default) delete values[name];
  }
  return send({ kind: "act", tool: tool.name, arguments: values });
}

function form(tool) {
  const plain = tool.parameters.filter((each) => !isPoint(each));
  const node = element("form", { title: tool.description, ariaLabel: tool.name });
  const button = (text, properties) => element("button", { type: "button", ...properties }, text);
  node.onsubmit = (event) => {
    event.preventDefault();
    const given = held === tool ? points : [];
    if (!given.length && tool.parameters.some((each) => isPoint(each) && each.required)) hold(tool);
    else call(tool, given);
  };
  if (tool.parameters.length === 1 && plain[0]?.required && plain[0].choices.length && !plain[0].many) {
    const [{ name, choices }] = plain;
    node.append(element("small", {}, tool.name), ...choices.map((choice) => button(choice, { className: "choice", onclick: () => call(tool, [], { [name]: choice }) })));
  } else if (tool.points === 0) node.append(button(tool.name, { type: "submit" }), ...plain.map(field));
  else {
    node.append(button(`◎ ${tool.name}`, { className: "hold", onclick: () => hold(held === tool ? undefined : tool) }), ...plain.map(field));
    if (tool.points === null || tool.parameters.some((each) => isPoint(each) && !each.required)) node.append(button("Send", { type: "submit" }));
  }
  return node;
}
