// Runs a lesson's cells a few at a time. Run All queues them all, and no figure moves until the last is done.

const IN_FLIGHT = 3; // so that the kernel does not wait on a slow link
const latest = new WeakMap(); // for each notebook, the run that supersedes any earlier one

/** Whether to go on. A request is cancelled by a restart, but also if the learner runs that cell again. */
async function execute(cell, context, CodeCell) {
  try {
    const reply = await CodeCell.execute(cell, context);
    return !reply || reply.content.status === "ok";
  } catch {
    return ["busy", "idle"].includes(context.session?.kernel?.status);
  }
}

export async function runLesson(panel, cells, CodeCell) {
  const context = panel.sessionContext;
  const sent = [];
  latest.set(panel, sent);
  await context.ready;
  const kernel = context.session?.kernel;
  if (!kernel) await context.changeKernel({ name: panel.model.defaultKernelName || "python3" });
  else if (kernel.status === "dead") await context.restartKernel();
  for (const cell of cells) {
    if (sent.length === IN_FLIGHT && !(await sent.shift())) return;
    // A figure in the hand has the kernel to itself.
    while (panel.node.querySelector(".live-figure:active")) await new Promise((resolve) => setTimeout(resolve, 50));
    if (panel.isDisposed || latest.get(panel) !== sent) return;
    if (!cell.isDisposed) sent.push(execute(cell, context, CodeCell));
  }
  await Promise.all(sent);
}
