// Work that takes real time. The virtual clock stands still until it is over.
function waitFor(promise) {
  const over = () => world.unfinished.delete(ending);
  const ending = promise.then(over, over);
  world.unfinished.add(ending);
}

function waitForEvent(target, types) {
  const listen = (resolve) => types.forEach((type) => native.listen.call(target, type, resolve));
  waitFor(new native.Promise(listen));
  return target;
}

/** Results arrive in the order in which they were asked for, however long each takes. */
function inTurn(promise) {
  const result = native.Promise.allSettled([world.lastPromised, promise]).then(() => promise);
  waitFor((world.lastPromised = result));
  return result.then(); // the app's own, so that an unhandled failure is still reported
}

const READERS = "arrayBuffer blob bytes formData json text";
for (const [owner, names] of [
  [window, "fetch createImageBitmap"],
  [Response.prototype, READERS],
  [Blob.prototype, READERS],
  [HTMLImageElement.prototype, "decode"],
  [FontFace.prototype, "load"],
  [document.fonts, "load"],
  [OffscreenCanvas.prototype, "convertToBlob"],
  [WebAssembly, "compile compileStreaming instantiate instantiateStreaming"],
  [window.SubtleCrypto?.prototype, "decrypt deriveBits deriveKey digest encrypt importKey sign"],
  [window.CacheStorage?.prototype, "delete has keys match open"],
  [window.Cache?.prototype, "add addAll delete keys match matchAll put"],
]) {
  for (const name of names.split(" "))
    wrap(owner, name, (call, ...values) => inTurn(call(...values)));
}

for (const [owner, names, endings] of [
  [IDBFactory.prototype, "open deleteDatabase", ["success", "error", "blocked"]],
  [IDBDatabase.prototype, "transaction", ["complete", "abort"]],
]) {
  for (const name of names.split(" ")) {
    wrap(owner, name, (call, ...values) => waitForEvent(call(...values), endings));
  }
}

for (const name of ["readAsArrayBuffer", "readAsDataURL", "readAsText"]) {
  wrap(FileReader.prototype, name, function (read, ...values) {
    read(...values);
    waitForEvent(this, ["loadend"]);
  });
}

// An XMLHttpRequest's events cannot be held back, so it is not sent until its turn has come.
const openings = new WeakMap();
wrap(XMLHttpRequest.prototype, "open", function (open, ...values) {
  openings.get(this)?.giveUp?.();
  open(...values);
  openings.set(this, { isAsync: values.length < 3 || values[2] });
});
wrap(XMLHttpRequest.prototype, "abort", function (abort) {
  openings.get(this)?.send?.();
  abort();
});
wrap(XMLHttpRequest.prototype, "send", function (send, body) {
  const opening = openings.get(this);
  if (!opening?.isAsync || opening.giveUp) return send(body);
  const over = new native.Promise((resolve) => {
    native.listen.call(this, "loadend", resolve);
    opening.giveUp = () => resolve(delete opening.send);
  });
  opening.send = () => delete opening.send && send(body);
  if (!world.unfinished.size) opening.send();
  native.Promise.allSettled([world.lastPromised]).then(() => opening.send?.());
  inTurn(over);
});

wrap(HTMLCanvasElement.prototype, "toBlob", (call, callback, ...values) => {
  inTurn(new native.Promise((resolve) => call(resolve, ...values))).then(callback);
});
