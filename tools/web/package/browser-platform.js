/** @type {import("./connection.js").Platform} */
export const browserPlatform = {
  startThread(onMessage, onFailure) {
    // Bundlers find the worker by just this form.
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      onFailure(event.message ?? "its script could not be loaded");
    };
    return { post: (request) => worker.postMessage(request), rest() {}, end: () => worker.terminate() };
  },

  newFlag() {
    const handle = URL.createObjectURL(new Blob());
    return { handle, raise: () => URL.revokeObjectURL(handle) };
  },
};
