// The functions that questions.cc imports. Emscripten links them in, and package/engine.js gives `Module` its handlers.
/* global addToLibrary, Module, UTF8ToString */
addToLibrary({
  slidestar_tell__deps: ["$UTF8ToString"],
  slidestar_tell: (message) => Module.tell(UTF8ToString(message)),
  slidestar_is_cancelled: () => Module.isCancelled(),
});
