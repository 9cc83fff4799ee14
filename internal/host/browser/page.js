// This is the owner's script in the page. It runs in a function, after the toolchain's wasm_exec.js and
// before any script of the page's. script.go gives it `settings`, and the agent's package page calls it.
"use strict";

// How often an idle page shows that it is not stuck, in milliseconds.
const aliveInterval = 250;
// How long to wait for a paint, which a hidden window never has.
const paintTimeout = 500;

const sendToOwner = globalThis[settings.binding];
delete globalThis[settings.binding];

// context is the engine's WebGL context, once it has one.
let context = null;
let hasExited = false;

function notify(name, body = {}) {
  sendToOwner(JSON.stringify({ name, body }));
}

// A message on a channel comes in the browser's next turn, where a timer would take 4 ms.
const turns = new MessageChannel();
const awaitingTurn = [];
turns.port1.onmessage = () => awaitingTurn.shift()();

const bridge = {
  // fetching counts the requests to this site whose answers have not come whole.
  fetching: 0,
  // receive is set by the agent.
  receive: null,

  send(text) {
    // A lost context gives blank pictures before its event comes, and nothing may be made of those.
    if (context?.isContextLost()) {
      notify(settings.contextLost);
    }
    sendToOwner(text);
  },

  // deliver is called by the owner, who must not be the one to catch what the game throws.
  deliver(text) {
    queueMicrotask(() => hasExited || bridge.receive(text));
  },

  afterTurn(callback) {
    awaitingTurn.push(callback);
    turns.port2.postMessage(null);
  },

  // Resize events come just before a frame's callbacks, and ResizeObservers just after, so this takes two frames.
  afterPaint(callback) {
    new Promise((resolve) => {
      requestAnimationFrame(() => requestAnimationFrame(resolve));
      setTimeout(resolve, paintTimeout);
    }).then(() => callback());
  },

  watchContext(gl) {
    context = gl;
    // This listener comes before the engine's, which would reload the page.
    const onLost = (event) => {
      if (event.target === gl.canvas) {
        event.stopPropagation();
        notify(settings.contextLost);
      }
    };
    addEventListener("webglcontextlost", onLost, { capture: true });
  },
};
Object.defineProperty(globalThis, settings.global, { value: bridge });

// Game runs the program with the launch's arguments and variables, and tells the owner of its end.
class Game extends globalThis.Go {
  run(instance) {
    this.env = { ...this.env, ...settings.env };
    this.argv = [...this.argv, ...settings.args];
    const exit = this.exit;
    this.exit = (status) => {
      hasExited = true;
      notify(settings.exited, status);
      exit(status);
    };
    setInterval(() => notify(settings.alive), aliveInterval);
    return super.run(instance);
  }
}
// The page's own wasm_exec.js may be of another release of Go, so it must not take the place of this one.
Object.defineProperty(globalThis, "Go", { get: () => Game, set() {} });

// The agent holds ticks back while the game fetches its own files. The game gets each only once it is whole.
const browsersFetch = globalThis.fetch;
globalThis.fetch = async (resource, options) => {
  const url = URL.parse(resource instanceof Request ? resource.url : resource, document.baseURI);
  if (url?.origin !== globalThis.origin) {
    return browsersFetch(resource, options);
  }
  bridge.fetching++;
  try {
    const response = await browsersFetch(resource, options);
    await response.clone().arrayBuffer();
    return response;
  } finally {
    bridge.fetching--;
  }
};

// A browser grants these only after a real key or click, and injected input is neither.
if (settings.headless) {
  let fullscreenElement = null;
  Object.defineProperty(document, "fullscreenElement", { get: () => fullscreenElement });
  Element.prototype.requestFullscreen = async function () {
    fullscreenElement = this;
  };
  Document.prototype.exitFullscreen = async () => {
    fullscreenElement = null;
  };
  Element.prototype.requestPointerLock = async () => {};
} else {
  for (const name of ["requestFullscreen", "requestPointerLock"]) {
    const request = Element.prototype[name];
    Element.prototype[name] = function (options) {
      return request.call(this, options)?.catch((refusal) => console.warn(`${name}: ${refusal}`));
    };
  }
}
