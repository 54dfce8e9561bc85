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

for (const [owner, names, isOver] of [
  [XMLHttpRequest.prototype, "send", (request) => request.readyState === request.DONE],
  [FileReader.prototype, "readAsArrayBuffer readAsDataURL readAsText", () => false],
]) {
  for (const name of names.split(" ")) {
    wrap(owner, name, function (call, ...values) {
      call(...values);
      if (!isOver(this)) waitForEvent(this, ["loadend"]);
    });
  }
}

wrap(HTMLCanvasElement.prototype, "toBlob", (call, callback, ...values) => {
  inTurn(new native.Promise((resolve) => call(resolve, ...values))).then(callback);
});
