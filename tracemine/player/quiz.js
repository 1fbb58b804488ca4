// The quiz: a question, an answer that is clicked or typed, and the feedback. See course/quiz.py.
//
// The answer is held twice: as the text in the box, and as `parts`, which maps each thing chosen to
// what is in its own small box. Whichever one changes, the kernel's reader brings the other in step.

const QUIZ = `
  <p class="tm-prompt" aria-live="polite"></p>
  <div class="tm-answer">
    <input type="text" aria-label="Your answer" autocomplete="off" autocapitalize="off" spellcheck="false">
    <button data-quiz="check" title="Check (Enter)">Check</button>
    <button data-quiz="none" title="Answer that there are none">None</button>
    <button data-quiz="reveal" title="Give up, and see the answer">Show me</button>
  </div>
  <button data-quiz="onward" title="Next question (Enter)">Next question</button>
  <button data-quiz="again">Try those again</button>
  <div class="tm-below"><div class="tm-tray"></div><p class="tm-feedback" aria-live="polite"></p></div>`;

const HELP = {
  one: "Click it in the picture, or type it.",
  set: "Click each one in the picture, or type them.",
  path: "Click them in order in the picture, or type them.",
  boxes: "Click each one in the picture, to give it a box.",
  filling: "Fill in the boxes in the picture. Enter moves on to the next.",
};

const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

function quizzing(root, { send, go, repaint }) {
  const area = root.querySelector(".tm-quiz"), stage = root.querySelector(".tm-stage");
  Object.assign(area, { innerHTML: QUIZ, hidden: false });
  const $ = (selector) => area.querySelector(selector);
  const [box, tray, feedback] = ["input", ".tm-tray", ".tm-feedback"].map($);
  const button = (name) => $(`[data-quiz=${name}]`);

  let gate = null, score = null, asking = false; // asking: the player has come to the question
  let parts = new Map(), clicked = false, names = new Map(), laidOut = null, sentFor = null;
  const partOf = (el) => (tray.contains(el) ? el.dataset.pick : names.get(`${el.dataset.kind} ${el.dataset.pick}`));
  const smallBoxes = () => [...stage.querySelectorAll(".tm-box"), ...tray.querySelectorAll(".tm-box")];
  const given = () => ({ number: gate.number, ...(clicked ? { parts: [...parts] } : { text: box.value }) });
  const begun = () => (clicked ? parts.size > 0 : box.value.trim() !== "");

  function receive(reply, request, waiting) {
    if (reply.gate?.number !== gate?.number) [parts, clicked, asking, box.value] = [new Map(), false, false, ""];
    [gate, score] = [reply.gate, reply.score];
    names = new Map(gate?.picks.map(([kind, text, part]) => [`${kind} ${text}`, part]));
    if (reply.tone) say(reply.feedback, reply.tone, request.answer && !asking ? sentFor : "");
    if (!reply.draft || waiting.draft) return; // a later change has made it stale
    if (reply.draft.text !== undefined) box.value = reply.draft.text;
    if (reply.draft.parts) [parts, laidOut] = [new Map(reply.draft.parts), null];
  }

  function say(text, tone, about) {
    feedback.className = `tm-feedback ${tone}`;
    feedback.replaceChildren(...(about ? [made("b", { textContent: `${about}: ` })] : []), text);
    feedback.scrollTop = 0;
  }

  function changed(byClick) {
    clicked = byClick;
    if (!begun()) [parts, box.value, laidOut] = [new Map(), byClick ? "" : box.value, byClick ? laidOut : null];
    if (gate.how) send({ draft: given() });
    repaint();
  }

  function choose(el) {
    const part = partOf(el), before = [...parts.keys()];
    if (gate.how === "one") parts = new Map([[part, ""]]);
    else if (gate.how === "boxes" && !smallBoxes().some((b) => b.name === part)) [laidOut] = [null, parts.set(part, "")];
    else if (gate.how !== "boxes" && !parts.has(part)) parts.set(part, "");
    else if (gate.how === "set") parts.delete(part);
    else if (gate.how === "path") before.slice(before.indexOf(part)).forEach((p) => parts.delete(p));
    changed(true);
    if (gate.how === "one") actions.check();
    smallBoxes().find((b) => b.name === part)?.focus();
  }

  function smallBox(part) {
    const input = made("input", { type: "text", className: "tm-box", name: part, autocomplete: "off" });
    Object.assign(input, { ariaLabel: part, value: parts.get(part) ?? "" });
    input.oninput = () => { parts.set(part, input.value); changed(true); };
    return input;
  }

  function boxInPicture(el, part) { // beside a row, or inside an empty cell of a drawing
    if (el.matches("tr")) return el.appendChild(made("td", { className: "tm-added" })).append(smallBox(part)) ?? true;
    if (!(el instanceof SVGElement) || el.querySelector("text") || el.dataset.kind !== "cell") return false;
    const holder = document.createElementNS(el.namespaceURI, "foreignObject"), place = el.getBBox();
    for (const name of ["x", "y", "width", "height"]) holder.setAttribute(name, place[name]);
    holder.classList.add("tm-added");
    holder.append(smallBox(part));
    el.parentNode.append(holder);
    return true;
  }

  function layBoxes() {
    const placed = new Set();
    for (const el of stage.querySelectorAll("[data-pick]")) {
      const part = partOf(el);
      if (part && !placed.has(part) && boxInPicture(el, part)) placed.add(part);
    }
    const rest = [...new Set([...gate.tray, ...parts.keys()])].filter((part) => !placed.has(part));
    for (const part of rest) tray.appendChild(made("label", { textContent: part })).append(smallBox(part));
    if (!rest.length) tray.append(placed.size ? HELP.filling : HELP.boxes);
  }

  function layOut() {
    for (const el of stage.querySelectorAll(".tm-added")) el.remove();
    tray.replaceChildren();
    if (score?.revisit.length) tray.append("Revisit:", ...score.revisit.map(revisiting));
    if (!asking) return;
    root.classList.toggle("tm-wordy", Boolean(gate.wordy));
    if (gate.how === "boxes") return layBoxes();
    for (const part of gate.tray) tray.appendChild(made("span", { textContent: part })).dataset.pick = part;
    if (!gate.tray.length) tray.append(HELP[gate.how] ?? "");
  }

  function revisiting([name, position, solution]) {
    return made("button", { textContent: name, onclick() { say(solution, "open"); go(position); } });
  }

  // Brings the question up to date with the position, and with `picture`, the frame on show.
  function paint(at, picture) {
    const focus = document.activeElement, inside = root.contains(focus);
    const arrived = !asking && gate?.at === at && root.dataset.at === `${at}`;
    asking ||= arrived;
    $(".tm-answer").hidden = !asking;
    button("none").hidden = gate?.how !== "set";
    button("onward").hidden = asking || !gate;
    button("again").hidden = !score?.revisit.length;
    box.placeholder = gate?.example ?? "";
    const state = [asking, gate?.number, score?.text];
    if (`${state}` !== `${laidOut?.state}`) {
      const [title, text] = asking ? [gate.title, gate.prompt] : score ? ["Score", score.text] : ["", ""];
      const onward = "Step on to watch it happen, or go straight to the next question.";
      $(".tm-prompt").replaceChildren(...(title ? [made("b", { textContent: `${title}. ` }), text] : [onward]));
    }
    const stale = `${state}` !== `${laidOut?.state}` || picture !== laidOut.picture;
    if (stale) [laidOut] = [{ state, picture }, layOut()];
    if (inside && (arrived || !root.contains(focus) || !focus.checkVisibility())) takeFocus();
    return stale;
  }

  function takeFocus() {
    const choice = gate?.how === "one" && tray.querySelector("[data-pick]");
    if (choice) choice.tabIndex = 0;
    (asking ? smallBoxes()[0] ?? (choice || box) : root).focus({ preventScroll: true });
  }

  function describe(el) {
    const part = asking && partOf(el);
    if (!part || el.matches("tr:has(.tm-box)")) return null;
    return { role: "checkbox", "aria-label": part, "aria-checked": parts.has(part) };
  }

  function submit(answer) {
    sentFor = gate.title;
    send({ answer });
  }

  const actions = {
    check: () => submit(given()),
    none: () => submit({ number: gate.number, text: "none" }),
    reveal: () => submit({ number: gate.number }),
    onward: () => go(gate.at),
    again: () => send({ again: true }),
  };

  function enter({ target, shiftKey }) {
    const boxes = smallBoxes(), next = boxes.slice(boxes.indexOf(target) + 1).find((b) => !b.value);
    if (!asking) actions.onward();
    else if (gate.how === "one" && target.matches(".tm-pick")) choose(target);
    else if (boxes.includes(target) && next && !shiftKey) next.focus();
    else actions.check();
  }

  area.addEventListener("click", ({ target }) => actions[target.dataset.quiz]?.());
  box.oninput = () => changed(false);
  root.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event, writing = target.matches("input[type=text], select");
    if (!gate || event.isComposing) return;
    if (key === "Enter" && (shiftKey ? asking && begun() : !target.matches("button"))) {
      event.preventDefault();
      if (!event.repeat) enter(event);
    } else if (key === "ArrowDown" && target === box) {
      event.preventDefault();
      (tray.querySelector(".tm-pick") ?? smallBoxes()[0] ?? stage.querySelector(".tm-pick"))?.focus();
    } else if (asking && !writing && typed(event) && key !== " ") {
      box.focus({ preventScroll: true }); // and the letter lands there
    }
  });

  return { receive, paint, describe, choose, takeFocus, running: () => !score };
}
