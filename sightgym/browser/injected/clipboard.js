// A clipboard of the page's own, since all tabs share the real one.
function selectedText(field) {
  if (field.type === "password") return "";
  const isField = typeof field.selectionStart === "number";
  return isField
    ? field.value.slice(field.selectionStart, field.selectionEnd)
    : `${getSelection()}`;
}

/** Stops the real event, and gives the app a twin that carries `contents`. */
function standIn(event, contents) {
  event.stopImmediatePropagation();
  event.preventDefault();
  const clipboardData = new DataTransfer();
  for (const [type, text] of Object.entries(contents)) clipboardData.setData(type, text);
  const settings = { clipboardData, bubbles: true, cancelable: true, composed: true };
  const [target] = event.composedPath();
  const handled = !target.dispatchEvent(new ClipboardEvent(event.type, settings));
  return { target, handled, clipboardData };
}

intercept("copy cut", (event) => {
  const { target, handled, clipboardData } = standIn(event, {});
  if (handled) {
    const entries = clipboardData.types.map((type) => [type, clipboardData.getData(type)]);
    if (entries.length) world.clipboard = Object.fromEntries(entries);
  } else if (selectedText(target)) {
    world.clipboard = { "text/plain": selectedText(target) };
    if (event.type === "cut") document.execCommand("delete");
  }
});

intercept("paste", (event) => {
  const text = world.clipboard["text/plain"];
  if (!standIn(event, world.clipboard).handled && text)
    document.execCommand("insertText", false, text);
});

if (window.Clipboard) {
  Object.assign(Clipboard.prototype, {
    readText: async () => world.clipboard["text/plain"] ?? "",
    writeText: async (text) => void (world.clipboard = { "text/plain": `${text}` }),
    async read() {
      const entries = Object.entries(world.clipboard);
      const blobs = entries.map(([type, text]) => [type, new Blob([text], { type })]);
      return blobs.length ? [new ClipboardItem(Object.fromEntries(blobs))] : [];
    },
    async write([item]) {
      const contents = {};
      for (const type of item.types.filter((type) => type.startsWith("text/"))) {
        contents[type] = await (await inTurn(item.getType(type))).text();
      }
      world.clipboard = contents;
    },
  });
}
