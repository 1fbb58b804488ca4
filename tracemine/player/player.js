// The player: it moves through frames drawn in Python, and knows nothing of any algorithm.
//
// A position counts fine steps. `ends[i]` is the position of coarse step i, which follows its own
// substeps. `ask(request)` resolves to {frames, from, ends, done, error, gate}; see film.py.

const AHEAD = 8, BEHIND = 2, KEEP = 400; // frames fetched around the position, and kept in all

const SHELL = `
  <p class="tm-headline"></p>
  <div class="tm-controls">
    <button data-do="first" title="First (Home)" aria-label="First">|◀</button>
    <button data-do="back" title="Back (←)" aria-label="Back">◀</button>
    <button data-do="play" title="Play or pause (Space)">Play</button>
    <button data-do="next" title="Next (→)" aria-label="Next">▶</button>
    <button data-do="last" title="Last (End)" aria-label="Last">▶|</button>
    <button data-do="into" title="Step into: the next fine step (↓)">Into</button>
    <button data-do="over" title="Step over: finish this batch (↑)">Over</button>
    <input type="range" min="0" aria-label="Step">
    <span class="tm-place"></span>
    <select name="detail" aria-label="Detail"><option>coarse</option><option>fine</option></select>
    <select name="speed" aria-label="Speed">
      <option value="3000">slow</option><option value="1400" selected>normal</option>
      <option value="300">fast</option>
    </select>
    <button data-do="enlarge" title="Full screen, for a projector" aria-label="Full screen">⤢</button>
  </div>
  <p class="tm-note" role="status" aria-live="polite"></p>
  <p class="tm-error" role="alert" hidden></p>
  <div class="tm-quiz" hidden>
    <p class="tm-feedback" aria-live="polite"></p>
    <p class="tm-prompt" aria-live="polite"></p>
    <form>
      <input type="text" aria-label="Your answer" autocomplete="off">
      <button>Check</button><button type="button" data-do="reveal">Show me</button>
    </form>
  </div>
  <div class="tm-stage"></div>`;

const KEYS = {
  ArrowRight: "next", ArrowLeft: "back", ArrowDown: "into", ArrowUp: "over",
  Home: "first", End: "last", " ": "play",
};

export function mount(el, opening, ask) {
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "tm", tabIndex: 0, innerHTML: SHELL });
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", opening.title);
  const $ = (selector) => root.querySelector(selector);
  const [slider, detail, speed, box] = ["[type=range]", "[name=detail]", "[name=speed]", "[type=text]"].map($);

  const frames = new Map(), ends = [];
  let done = false, gate = null, at = opening.at, drawn = null, busy = false, timer = null;
  let toEnd = false, answer = null;
  const draw = staging($(".tm-stage"));
  detail.value = opening.detail;
  $(".tm-headline").textContent = opening.headline ?? "";

  const fine = () => detail.value === "fine";
  const last = () => gate?.at ?? ends.at(-1) ?? 0; // a quiz goes no further than its question
  const stepOf = (position) => { // the coarse step that a position belongs to
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] < position) low = middle + 1; else high = middle;
    }
    return low;
  };
  const over = (position) => ends[stepOf(position + 1)] ?? position;
  const after = (position) => (fine() ? position + 1 : over(position));
  const before = (position) => (fine() ? position - 1 : ends[stepOf(position) - 1] ?? ends[0]);

  function receive(reply) {
    for (const [position, frame] of Object.entries(reply.frames)) frames.set(+position, frame);
    for (const position of [...frames.keys()].slice(0, -KEEP)) if (position !== at) frames.delete(position);
    reply.ends.forEach((end, i) => { ends[reply.from + i] = end; });
    ({ done, gate } = reply);
    if (reply.feedback) $(".tm-feedback").textContent = reply.feedback;
    if (reply.goto !== undefined) [at, box.value] = [reply.goto, ""];
    if (toEnd) [at, toEnd] = [last(), !done && !gate];
    complain(reply.error);
  }

  function complain(message) {
    Object.assign($(".tm-error"), { hidden: !message, textContent: message ?? "" });
  }

  function wanted() {
    const positions = [at];
    for (let i = 0, p = at; i < AHEAD; i++) positions.push((p = after(p)));
    for (let i = 0, p = at; i < BEHIND; i++) positions.push((p = before(p)));
    return [...new Set(positions)].filter((p) => p >= 0 && p <= last() && !frames.has(p));
  }

  async function fetchMore() {
    const want = ends.length ? wanted() : [];
    const explore = !done && !gate && (toEnd || stepOf(at) + AHEAD >= ends.length);
    if (busy || !(want.length || explore || answer)) return;
    const request = { want, explore, from: ends.length, answer };
    [busy, answer] = [true, null];
    const late = setTimeout(() => complain("Waiting for the kernel. If it was restarted, run this cell again."), 4000);
    receive(await ask(request));
    clearTimeout(late);
    busy = false;
    paint();
  }

  function paint() {
    const frame = frames.get(at), asking = gate?.at === at;
    if (frame && frame !== drawn) {
      $(".tm-note").textContent = frame.note;
      draw((drawn = frame).html);
      root.dataset.at = at;
    }
    const [place, total] = fine() ? [at, (ends.at(-1) ?? -1) + 1] : [stepOf(at), ends.length];
    Object.assign(slider, { max: total - 1, value: place });
    const numbers = [Math.min(place + 1, total), total].map((n) => n.toLocaleString("en"));
    $(".tm-place").textContent = numbers.join(" / ") + (done ? "" : "+");
    if (!asking && document.activeElement?.closest("form") === $("form")) root.focus({ preventScroll: true });
    $(".tm-quiz").hidden = !gate && !$(".tm-feedback").textContent;
    $("form").hidden = !asking;
    $(".tm-prompt").textContent = asking ? gate.prompt : gate ? "Step on with ▶ to the next question." : "";
    box.placeholder = gate?.example ?? "";
    fetchMore();
  }

  function go(position) {
    [at, toEnd] = [Math.max(0, Math.min(position, last())), false];
    $(".tm-feedback").textContent = "";
    paint();
  }

  function play(on) {
    clearTimeout(timer);
    timer = on ? setTimeout(tick, +speed.value) : null;
    $("[data-do=play]").textContent = on ? "Pause" : "Play";
  }

  function tick() {
    if (frames.has(at)) go(after(at));
    play(root.isConnected && (at < last() || !(done || gate)));
  }

  function submit(text) {
    answer = { number: gate.number, text };
    fetchMore();
  }

  const actions = {
    first: () => go(fine() ? 0 : ends[0]),
    back: () => go(before(at)),
    next: () => go(after(at)),
    last: () => { go(last()); toEnd = !done && !gate; fetchMore(); },
    into: () => { detail.value = "fine"; go(at + 1); },
    over: () => go(over(at)),
    play: () => { if (timer) return play(false); if (done && at === ends.at(-1)) actions.first(); play(true); },
    enlarge: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
    reveal: () => submit(null),
  };
  const act = (name) => { if (name !== "play") play(false); actions[name](); };

  root.addEventListener("click", ({ target, detail: clicks }) => {
    if (target.dataset.do) act(target.dataset.do);
    if (target.dataset.do && clicks) root.focus({ preventScroll: true }); // so that Space plays
  });
  root.addEventListener("keydown", (event) => {
    const own = event.target.matches("[type=text], select") || (event.key === " " && event.target.matches("button"));
    if (!own && KEYS[event.key] && !event.altKey && !event.metaKey) {
      event.preventDefault();
      event.stopPropagation(); // or JupyterLab moves to another cell
      act(KEYS[event.key]);
    }
  });
  slider.oninput = () => { play(false); go(fine() ? +slider.value : ends[+slider.value]); };
  detail.onchange = () => go(fine() ? at : ends[stepOf(at)]);
  $("form").onsubmit = (event) => { event.preventDefault(); submit(box.value); };

  receive(opening);
  paint();
  return () => play(false);
}

export default {
  render({ model, el }) {
    const waiting = new Map(); // one model may have several views, so replies carry an id
    model.on("msg:custom", (reply) => { waiting.get(reply.id)?.(reply); waiting.delete(reply.id); });
    const ask = (request) => new Promise((resolve) => {
      const id = Math.random();
      waiting.set(id, resolve);
      model.send({ ...request, id });
    });
    return mount(el, model.get("opening"), ask);
  },
};
