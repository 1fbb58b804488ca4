// The player: it moves through frames drawn in Python, and knows nothing of any algorithm.
//
// A position counts fine steps. `ends[i]` is the position of coarse step i, which follows its own
// substeps. `ask(request)` resolves to {frames, from, ends, done, error, gate}; see frames.py.

const AHEAD = 12, BEHIND = 6, KEEP = 400; // frames fetched around the position, and kept in all
const LULL = 25; // ms after a step, by when it is painted and the kernel can have the processor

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
  <div class="tm-quiz" hidden></div>
  <div class="tm-stage"></div>`;

const KEYS = {
  ArrowRight: "next", ArrowLeft: "back", ArrowDown: "into", ArrowUp: "over",
  Home: "first", End: "last", " ": "play",
};

// Whether an arrow key belongs to a panel with more in it than fits, which Tab has reached.
function scrolls(el, key) {
  const sideways = /Left|Right/.test(key);
  const more = sideways ? el.scrollWidth > el.clientWidth : el.scrollHeight > el.clientHeight;
  return more && key.startsWith("Arrow") && el.matches(".tm-stage :not(.tm-pick, input, button)");
}

// `live` says that a kernel answers, so that a click on a pattern can ask why.
// `inherited` is the state of the last problem's player, if this one takes its place.
export function mount(el, opening, ask, live = false, inherited = null) {
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "tm", tabIndex: 0, innerHTML: SHELL });
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", opening.title);
  const $ = (selector) => root.querySelector(selector);
  const [slider, detail, speed] = ["[type=range]", "[name=detail]", "[name=speed]"].map($);

  const frames = new Map(), ends = [];
  let done = false, gate = null, at = opening.at, drawn = null, busy = false, timer = null;
  let toEnd = false, waiting = {}; // what the next request will carry
  let turned = null; // the frame on show, with a panel at another page
  let detour = null; // the verdict on a pattern that was clicked, and where the player stood before
  const send = (more) => { Object.assign(waiting, more); fetchMore(); };
  const draw = staging($(".tm-stage"), (pages) => send({ pages }));
  const jump = (position) => { play(false); go(position); };
  const quiz = opening.quiz ? quizzing(root, { send, go: jump, repaint: paint }) : null;
  const practice = opening.practice && practising(root, opening.practice, { send, quiz });
  const offer = picking(root, (pick) => (quiz?.running() ? quiz.choose(pick) : askWhy(pick)));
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

  function receive(reply, request = {}) {
    if (request.pages) turned = { at: request.want[0], frame: reply.frames[request.want[0]] };
    else for (const [position, frame] of Object.entries(reply.frames)) frames.set(+position, frame);
    for (const position of [...frames.keys()].slice(0, -KEEP)) if (position !== at) frames.delete(position);
    reply.ends.forEach((end, i) => { ends[reply.from + i] = end; });
    ({ done, gate } = reply);
    quiz?.receive(reply, request, waiting);
    if (reply.verdict) [detour, drawn] = [{ at, detail: detail.value, ...detour, verdict: reply.verdict }, null];
    if (reply.goto !== undefined) at = reply.goto;
    practice?.receive(reply);
    if (toEnd) [at, toEnd] = [last(), !done && !gate];
    complain(reply.error);
  }

  function showNote(frame) { // a verdict takes the note's place, so that the picture stays put
    const note = $(".tm-note");
    if (!detour) return note.replaceChildren(frame.note);
    const back = made("button", { textContent: "Go back", title: "Go back (Esc)" });
    back.dataset.do = "retreat";
    note.replaceChildren(back, made("b", { textContent: detour.verdict }));
  }

  function askWhy(pick) {
    play(false);
    root.focus({ preventScroll: true }); // the pick is about to be redrawn
    send({ why: pick.dataset.pick });
  }

  function describe(pick) {
    if (quiz?.running()) return quiz.describe(pick);
    return live && ["pattern", "cell"].includes(pick.dataset.kind) && { role: "button", "aria-label": `Why ${pick.dataset.pick}?` };
  }

  function complain(message) {
    Object.assign($(".tm-error"), { hidden: !message, textContent: message ?? "" });
  }

  function missing(ahead, behind) {
    const positions = [at];
    for (let i = 0, p = at; i < ahead; i++) positions.push((p = after(p)));
    for (let i = 0, p = at; i < behind; i++) positions.push((p = before(p)));
    return [...new Set(positions)].filter((p) => p >= 0 && p <= last() && !frames.has(p));
  }

  async function fetchMore() {
    const low = ends.length && missing(AHEAD * 2 / 3, BEHIND / 3).length; // so that most keys ask for nothing
    const want = low ? missing(AHEAD, BEHIND) : [];
    const explore = !done && !gate && (toEnd || stepOf(at) + AHEAD >= ends.length);
    if (busy || !(want.length || explore || Object.keys(waiting).length)) return;
    const request = { want: waiting.pages ? [at] : want, explore, from: ends.length, problem: opening.practice?.problem, ...waiting };
    [busy, waiting] = [true, {}];
    const late = setTimeout(() => complain("Waiting for the kernel. If it was restarted, choose Run ▸ Run All Cells."), 4000);
    const reply = await ask(request);
    clearTimeout(late);
    if (reply.opening) return giveWay(reply.opening);
    receive(reply, request);
    busy = false;
    paint();
  }

  function giveWay(next) { // to the player of another problem. This one stays busy, so it asks no more.
    const state = practice.state();
    play(false);
    // In full screen, stay until the next has taken over. Leaving first would end it for both.
    if (state.full) Object.assign(root, { className: "", style: "visibility: hidden" });
    else root.remove();
    mount(el, next, ask, live, { ...state, previous: root });
  }

  function paint() {
    if (turned?.at !== at) turned = null;
    if (at < ends[stepOf(at)]) detail.value = "fine";
    const frame = turned?.frame ?? frames.get(at), focused = root.contains(document.activeElement);
    const fresh = frame && frame !== drawn;
    if (fresh) {
      showNote(frame);
      draw((drawn = frame).html);
      root.dataset.at = at;
    }
    const [place, total] = fine() ? [at, (ends.at(-1) ?? -1) + 1] : [stepOf(at), ends.length];
    Object.assign(slider, { max: total - 1, value: place });
    const numbers = [Math.min(place + 1, total), total].map((n) => n.toLocaleString("en"));
    $(".tm-place").textContent = numbers.join(" / ") + (done ? "" : "+");
    if (focused && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
    if (quiz?.paint(drawn, +root.dataset.at)) draw.refit();
    if (fresh || quiz) offer(describe);
    const pressing = !frames.has(after(at)) || toEnd || Object.keys(waiting).length;
    if (fresh && !pressing) setTimeout(getReady, LULL); else fetchMore();
  }

  function getReady() { // for the next step
    draw.prepare(frames.get(after(at))?.html ?? "");
    fetchMore();
  }

  function go(position) {
    [at, toEnd] = [Math.max(0, Math.min(position, last())), false];
    if (detour) [detour, drawn] = [null, null];
    paint();
  }

  function play(on) {
    clearTimeout(timer);
    timer = on ? setTimeout(tick, +speed.value) : null;
    const button = $("[data-do=play]"), label = on ? "Pause" : "Play";
    if (button.textContent !== label) button.textContent = label;
  }

  function tick() {
    if (frames.has(at)) go(after(at));
    play(root.isConnected && (at < last() || !(done || gate)));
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
    retreat: () => {
      root.focus({ preventScroll: true });
      if (!detour) return;
      detail.value = detour.detail;
      go(detour.at);
    },
  };
  const act = (name) => { if (name !== "play") play(false); actions[name](); };

  root.addEventListener("click", ({ target, detail: clicks }) => {
    if (target.dataset.do) act(target.dataset.do);
    if (target.dataset.do && clicks) root.focus({ preventScroll: true }); // so that Space plays
  });
  root.addEventListener("keydown", (event) => {
    const { key, target } = event, pick = target.matches(".tm-pick[role=button]");
    if (scrolls(target, key)) return event.stopPropagation();
    const emptyBox = target.matches(".tm-answer input") && !target.value && /Left|Right/.test(key);
    const own = (target.matches("[type=text], select") && !emptyBox) || (key === " " && target.matches("button"));
    const name = key === "Escape" ? (target !== root || detour) && "retreat" : !own && KEYS[key];
    if (key === "Enter" && pick && !event.shiftKey) askWhy(target);
    if (name && !event.altKey && !event.metaKey) {
      event.preventDefault();
      event.stopPropagation(); // or JupyterLab moves to another cell
      act(name);
    }
  });
  guardKeys(root);
  if (!inherited) keepInView(root, (free) => (quiz ? quiz.takeFocus() : free && root.focus({ preventScroll: true })));
  slider.oninput = () => jump(fine() ? +slider.value : ends[+slider.value]);
  detail.onchange = () => go(fine() ? at : ends[stepOf(at)]);

  receive(opening);
  paint();
  if (inherited) practice.resume(inherited);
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
    return mount(el, model.get("opening"), ask, true);
  },
};
