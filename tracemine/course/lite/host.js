// What opening.js asks of a live site, where there is no server: it runs and saves notebooks.

const sourceOf = (cell) => [cell.source].flat().join("");

// When a cell fails, JupyterLite drops every message that waits for the kernel, a widget's too, and
// a player would wait for its answer for ever. So send those again. The kernel takes messages in
// order: one that it has not begun when it answers a later request was dropped.
function resendDropped(kernel) {
  const waiting = new Map();
  kernel.anyMessage.connect(async (_, { msg, direction }) => {
    const { msg_id: id, msg_type: type } = msg.header;
    if (direction === "send" && type === "comm_msg") waiting.set(id, { msg });
    if (type === "status") waiting.delete(msg.parent_header.msg_id);
    if (type !== "execute_reply" || !waiting.size) return;
    const before = [...waiting];
    await kernel.requestKernelInfo();
    for (const [id, sent] of before) {
      if (waiting.get(id) !== sent) continue;
      waiting.set(id, { ...sent });
      kernel._sendMessage(sent.msg); // the public way would forget who awaits the first sending
    }
  });
}

export function host({ serviceManager: { serverSettings: { baseUrl } } }, NotebookActions) {
  // The source with which each cell last ran well in this browser. An upload cannot add to these.
  const key = (id) => `tracemine ${baseUrl} ${id}`;
  NotebookActions.executed.connect((_, { cell: { model }, success }) => {
    if (success) localStorage.setItem(key(model.id), model.sharedModel.source);
  });

  const shipped = new Map(); // the outputs of each source in the site's own copy of the lesson

  return {
    // Of a lesson, the cells that are as the site has them, or as the student has run them.
    async cellsToRun({ context }) {
      const reply = context.path.startsWith("lessons/") && await fetch(`${baseUrl}files/${context.path}`);
      if (!reply.ok) return { places: [] };
      for (const cell of (await reply.json()).cells) shipped.set(sourceOf(cell), cell.outputs);
      const known = (cell) => shipped.has(sourceOf(cell)) || localStorage.getItem(key(cell.id)) === sourceOf(cell);
      const { cells } = context.model.toJSON();
      return { places: [...cells.keys()].filter((i) => cells[i].cell_type === "code" && known(cells[i])) };
    },

    // A cell may need what a browser lacks, such as processes. Its saved output still teaches.
    failed({ model }, { evalue }) {
      const outputs = shipped.get(model.sharedModel.source);
      if (!outputs?.length) return;
      const text = `This cell could not run here, so this is its saved output. (${evalue.split("\n")[0]})`;
      model.outputs.fromJSON([{ output_type: "stream", name: "stderr", text }, ...outputs]);
    },

    // Save each edit at once: a reload, and Download, take what was saved. Outputs are no edit, so
    // a lesson that was only read is not stored, and follows the site's next release.
    keep({ context, sessionContext }) {
      if (sessionContext.session?.kernel) resendDropped(sessionContext.session.kernel);
      sessionContext.kernelChanged.connect((_, { newValue }) => newValue && resendDropped(newValue));

      const sources = () => JSON.stringify([...context.model.cells].map((cell) => cell.sharedModel.source));
      let saved = sources(), saving = Promise.resolve();
      const save = async () => {
        if (saved === sources()) return;
        saved = sources();
        await context.save();
      };
      context.model.contentChanged.connect(() => { saving = saving.then(save, save); });
    },
  };
}
