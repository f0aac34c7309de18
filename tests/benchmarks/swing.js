// Swings a pressed grip once per screen refresh, then lets go. Counts the refreshes that show a new drawing.
async ({ grip, root, watched, x, y, right, down, seconds, loops }) => {
  let bytes = 0;
  let paints = 0; // a canvas has no markup to compare
  const socket = jupyterapp.shell.currentWidget.sessionContext.session.kernel._ws;
  const count = ({ data }) => {
    bytes += data.byteLength ?? data.length;
  };
  socket.addEventListener("message", count);
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    paints += parts[0] instanceof Image;
    drawImage.apply(this, parts);
  };
  const drawing = () => (watched === "canvas" ? paints : root.querySelector(watched)?.outerHTML);
  const fire = (type, clientX, clientY) => {
    const buttons = Number(type === "move");
    const details = { clientX, clientY, buttons, bubbles: true, view: window, pointerId: 1, isPrimary: true };
    grip.dispatchEvent(new PointerEvent(`pointer${type}`, details));
    grip.dispatchEvent(new MouseEvent(`mouse${type}`, details));
  };

  const shown = [];
  let seen = drawing();
  const different = new Set();
  // An answer may rightly be the same as the last, within a step or past a limit. That refresh is left out.
  let answered = false;
  let idle = 0;
  let last = performance.now();
  const answers = new MutationObserver(() => {
    answered = true;
  });
  for (const readout of root.querySelectorAll(".live-readout")) answers.observe(readout, { childList: true });
  const refresh = async () => {
    await new Promise(requestAnimationFrame);
    const now = drawing() ?? seen;
    if (now !== seen) shown.push(performance.now());
    else if (answered) idle += performance.now() - last;
    [seen, answered, last] = [now, false, performance.now()];
    different.add(now);
  };
  const start = performance.now();
  let place;
  for (let moves = 1; performance.now() - start < 1000 * seconds; moves++) {
    await refresh();
    // Out and back along a line, or round a loop, at an even pace, and never twice to the same spot.
    const share = 1 - Math.abs(((moves / 19.7) % 2) - 1);
    const turn = (Math.PI * moves) / 19.7;
    const [across, up] = loops ? [(1 - Math.cos(turn)) / 2, Math.sin(1.5 * turn) / 2] : [share, share];
    place = [x + across * right, y + up * down];
    fire("move", ...place);
  }
  fire("up", ...place);
  const released = performance.now();
  const busy = released - start - idle;
  while (performance.now() - Math.max(released, shown.at(-1) ?? 0) < 700) await refresh();
  answers.disconnect();
  socket.removeEventListener("message", count);
  CanvasRenderingContext2D.prototype.drawImage = drawImage;
  return [
    (1000 * shown.filter((time) => time <= released).length) / busy,
    Math.max(0, shown.at(-1) - released),
    bytes / shown.length / 1000,
    different.size,
  ];
};
