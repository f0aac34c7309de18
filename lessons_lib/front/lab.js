// What a lesson needs of JupyterLab and Notebook: its buttons, to reopen whole, and to be downloaded.

const VIEW = "application/vnd.jupyter.widget-view+json";
// Widths in pixels, under which the file browser, and then the side bars' tabs, leave a lesson too little room.
const [TABLET, PHONE] = [1000, 700];

const codeCells = (panel) => panel.content.widgets.filter(({ model }) => model.type === "code");
const isLesson = (panel) => codeCells(panel).some(({ model }) => model.sharedModel.source.includes("lessons_lib"));

/** File ▸ Download fetches the server's copy, which lacks the latest edits and goes with the server. */
function download(panel) {
  const file = new Blob([JSON.stringify(panel.model.toJSON(), null, 1)], { type: "application/x-ipynb+json" });
  const link = { href: URL.createObjectURL(file), download: panel.context.localPath.split("/").pop() };
  Object.assign(document.createElement("a"), link).click();
}

function changeOutput(panel, outputs, place, output) {
  const { dirty } = panel.model;
  outputs.set(place, output);
  panel.model.dirty = dirty;
}

/** A saved figure holds a picture and a view of its widget. The view is used only if the kernel still has it. */
async function showPicturesOfDeadFigures(panel) {
  const hidden = [];
  for (const { outputs } of codeCells(panel).map(({ model }) => model)) {
    for (let place = 0; place < outputs.length; place++) {
      const saved = outputs.get(place).toJSON();
      const { [VIEW]: view, ...data } = saved.data ?? {};
      if (!view) continue;
      changeOutput(panel, outputs, place, { ...saved, data });
      hidden.push({ outputs, place, saved, id: view.model_id, standIn: outputs.get(place) });
    }
  }
  await panel.sessionContext.ready;
  const kernel = panel.sessionContext.session?.kernel;
  if (!hidden.length || !kernel) return;
  const { comms } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
  for (const { outputs, place, saved, id, standIn } of hidden) {
    if (comms?.[id] && outputs.get(place) === standIn) changeOutput(panel, outputs, place, saved);
  }
}

/** Run All ends by going to the last cell, past the answer to every question. This undoes that. */
function stayInPlace(panel, NotebookActions) {
  const notebook = panel.content;
  let places = [0, 0];
  let scheduled = 0;
  let pause;
  notebook.activeCellChanged.connect(() => {
    places = [places[1], notebook.activeCellIndex];
  });
  NotebookActions.executionScheduled.connect((_, call) => {
    if (call.notebook !== notebook) return;
    scheduled++;
    clearTimeout(pause);
    pause = setTimeout(() => {
      if (scheduled >= codeCells(panel).length && scheduled > 3 && places[1] === notebook.widgets.length - 1) {
        notebook.activeCellIndex = places[0];
        notebook.scrollToItem(notebook.activeCellIndex, "start").catch(() => {});
      }
      scheduled = 0;
    });
  }, panel);
}

/**
 * JupyterLab asks before any button in Markdown acts, even in a notebook that it trusts, since it marks only
 * code cells as trusted. There our own buttons act at once. An untrusted notebook still asks before it runs.
 */
function press(event, panel, commands) {
  const command = event.target.closest("button")?.dataset.commandlinkerCommand;
  const isTrusted = codeCells(panel).every(({ model }) => model.trusted);
  if (command !== "lessons:download" && !(command === "lessons:start" && isTrusted)) return;
  event.stopPropagation();
  commands[command][1](panel);
}

function makeRoom(shell) {
  if (innerWidth < TABLET) shell.collapseLeft?.();
  for (const side of innerWidth < PHONE ? ["left", "right"] : []) {
    if (shell.isSideTabBarVisible?.(side)) shell.toggleSideTabBarVisibility(side);
  }
}

/**
 * Each frame of a figure makes the kernel busy and then idle. To show that, JupyterLab redraws its toolbar and
 * downloads the tab's icon, twice a frame. While a lesson is in front, it is told to pass over widgets' messages.
 */
function hideBusyFrames(notebooks, PageConfig) {
  const option = "untracked_message_types";
  const usual = JSON.parse(PageConfig.getOption(option) || "[]");
  return () => {
    const isInFront = notebooks.currentWidget?.content.hasClass("lesson");
    PageConfig.setOption(option, JSON.stringify(isInFront ? [...usual, "comm_msg"] : usual));
  };
}

export function activate(app, notebooks, parts) {
  const { CodeCell, NotebookActions, PageConfig, ToolbarButton, Slides, listenToProofs, runLesson, showRows } = parts;
  const start = (panel) => runLesson(panel, codeCells(panel), CodeCell);
  const commands = {
    "lessons:start": ["Start the lesson", start],
    "lessons:slides": ["Slides", (panel) => new Slides(panel.content, showRows, () => start(panel))],
    "lessons:download": ["Download my work", download],
  };
  for (const [id, [label, action]] of Object.entries(commands)) {
    app.commands.addCommand(id, { label, execute: () => notebooks.currentWidget && action(notebooks.currentWidget) });
  }
  listenToProofs();
  const updateBusy = hideBusyFrames(notebooks, PageConfig);
  notebooks.currentChanged.connect(updateBusy);
  notebooks.widgetAdded.connect(async (_, panel) => {
    await panel.context.ready;
    if (!isLesson(panel)) return;
    panel.content.addClass("lesson");
    updateBusy();
    for (const [id, [label, action]] of Object.entries(commands).reverse()) {
      const button = new ToolbarButton({ label, onClick: () => action(panel) });
      if (!panel.toolbar.insertAfter("cellType", id, button)) panel.toolbar.addItem(id, button);
    }
    stayInPlace(panel, NotebookActions);
    panel.content.node.addEventListener("click", (event) => press(event, panel, commands), true);
    app.restored.then(() => makeRoom(app.shell));
    await showPicturesOfDeadFigures(panel);
  });
}
