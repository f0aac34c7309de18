// JupyterLab loads an extension as a module-federation container: an object with `init` and `get`.
// Written out, it needs no build step.

(() => {
  const here = new URL(document.currentScript.src);
  const beside = (file) => new URL(file + here.search, here).href; // the version keeps old copies out of the cache
  let shared;
  const fromJupyter = async (name) => (await Object.values(shared[`@jupyterlab/${name}`])[0].get())();

  async function get() {
    for (const href of ["lessons.css", "slides.css"].map(beside)) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    }
    const jupyter = await Promise.all(["cells", "coreutils", "notebook", "ui-components"].map(fromJupyter));
    const ours = await Promise.all(["lab", "start", "slides", "proofs"].map((name) => import(beside(`${name}.js`))));
    const parts = Object.assign({}, ...jupyter, ...ours);
    const plugin = {
      id: "live-derivations:lessons",
      autoStart: true,
      requires: [parts.INotebookTracker],
      activate: (app, notebooks) => parts.activate(app, notebooks, parts),
    };
    return () => ({ __esModule: true, default: plugin });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["live-derivations"] = {
    get,
    init(scope) {
      shared = scope;
    },
  };
})();
