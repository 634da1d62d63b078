// Runs before the page's scripts in each frame and worker of a copy, and never in the reviewer's tabs. It blocks the
// outgoing channels that the gate does not see. It is meant for ordinary apps, and is not a sandbox for hostile ones.
(() => {
  /** The page's globals, which are replaced here whatever their types say. @type {any} */
  const scope = globalThis;
  /** A message dropped this soon after an input was probably caused by it. Later messages are mostly heartbeats. */
  const EFFECT_MS = 1000;
  const sockets = { held: false, droppedEffect: false };
  if (Symbol.for('gloss.sockets') in scope) return;
  Object.defineProperty(scope, Symbol.for('gloss.sockets'), { value: sockets });

  /** After this page time, only replies to socket events are sent. A message from a timer may be saving old data. */
  const loadedBy = scope.document ? performance.now() + 1000 : Number.POSITIVE_INFINITY;
  let inputAt = Number.NEGATIVE_INFINITY;
  for (const type of ['pointerdown', 'keydown', 'input'])
    addEventListener(type, () => (inputAt = performance.now()), true);

  for (const kind of [scope.WebSocket, scope.RTCDataChannel].filter(Boolean)) {
    kind.prototype.send = new Proxy(kind.prototype.send, {
      apply(send, socket, data) {
        const isConnecting = performance.now() < loadedBy || scope.event?.target instanceof kind;
        if (!sockets.held && isConnecting) return Reflect.apply(send, socket, data);
        sockets.droppedEffect ||= performance.now() - inputAt < EFFECT_MS;
      },
    });
  }
  // Apps that use these fall back on a WebSocket.
  delete scope.WebSocketStream;
  delete scope.WebTransport;

  // The operating system produces speech, so muting the browser does not silence it.
  if (scope.speechSynthesis) scope.SpeechSynthesis.prototype.speak = () => {};
  // A link such as mailto: would open one of the reviewer's programs.
  scope.navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
    if (!/^(https?|blob|data|about):/.test(event.destination.url)) event.preventDefault();
  });
})();
