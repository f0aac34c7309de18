// Jumps a pressed grip to and fro. Returns the milliseconds from each jump to the frame that shows it.
async ({ grip, root, x, y, right, down }) => {
  const drawing = () => root.querySelector(".live-frame").outerHTML;
  const fire = (type, clientX, clientY) => {
    const details = { clientX, clientY, buttons: 1, bubbles: true, view: window, pointerId: 1, isPrimary: true };
    grip.dispatchEvent(new PointerEvent(`pointer${type}`, details));
    grip.dispatchEvent(new MouseEvent(`mouse${type}`, details));
  };
  const waits = [];
  for (const share of [1, 0, 1, 0, 1, 0, 1]) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    await new Promise(requestAnimationFrame);
    const [before, start] = [drawing(), performance.now()];
    // A hand does not stop dead.
    for (let moves = 0; drawing() === before && moves < 40; moves++) {
      fire("move", x + share * right + (moves % 2), y + share * down);
      await new Promise(requestAnimationFrame);
    }
    if (drawing() !== before) waits.push(performance.now() - start);
  }
  return waits;
};
