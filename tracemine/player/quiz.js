// The quiz: the question, the feedback and the score, and where the focus goes. See course/quiz.py.

const QUIZ = `
  <div class="tm-asked"><p class="tm-prompt" aria-live="polite"></p><div class="tm-tray"></div></div>
  <div class="tm-answer">
    <input type="text" aria-label="Your answer" autocomplete="off" autocapitalize="off" spellcheck="false">
    <button data-quiz="check" title="Check (Enter)">Check</button>
    <button data-quiz="none" title="Answer that there are none">None</button>
    <button data-quiz="reveal" title="Give up, and see the answer">Show me</button>
  </div>
  <button data-quiz="onward" title="Next question (Enter)">Next question</button>
  <button data-quiz="again">Try those again</button>
  <p class="tm-feedback" aria-live="polite"></p>`;

const BETWEEN = "Step through what happened, or press Enter for the next question.";

function quizzing(root, { send, go, repaint }) {
  const area = root.querySelector(".tm-quiz"), stage = root.querySelector(".tm-stage");
  Object.assign(area, { innerHTML: QUIZ, hidden: false });
  const $ = (selector) => area.querySelector(selector);
  const [box, tray, prompt, feedback] = ["input", ".tm-tray", ".tm-prompt", ".tm-feedback"].map($);

  let gate = null, score = null;
  let answer = null; // from when the player comes to the question, wherever it steps after that
  let marking = null; // the title of the question whose answer is with the kernel
  let held = false; // the next question is at this very step, and waits until the feedback has been read
  let shown = {};

  function receive(reply, request, waiting) {
    if (reply.gate?.number !== gate?.number) answer = null;
    ({ gate, score } = reply);
    if (answer) answer.gate = gate;
    if (reply.tone) say(reply.feedback, reply.tone, !answer && request.answer && `${marking}:`);
    if (reply.draft && !waiting.draft) answer.follow(reply.draft); // unless it has changed since
    if (!request.answer) return;
    marking = null;
    held = !answer && reply.goto === gate?.at;
    area.scrollIntoView({ block: "nearest" }); // the box may be on the screen, and the feedback under it not
  }

  function write(el, title, text) {
    text = text.replace(/[{⟨][^{}⟨⟩]{1,24}[}⟩]/g, (pattern) => pattern.replaceAll(" ", "\u00a0")); // kept on one line
    el.replaceChildren(...(title ? [made("b", { textContent: `${title} ` })] : []), text);
    el.scrollTop = el.parentElement.scrollTop = 0;
  }

  function say(text, tone, title) {
    feedback.className = `tm-feedback ${tone}`;
    write(feedback, title, text);
  }

  // Feedback on the last question stays, as it may not have been read, but out of the new one's way.
  function setAside() {
    const title = feedback.querySelector("b");
    if (!title) return;
    title.textContent = "Previous question: ";
    feedback.className = "tm-feedback tm-past";
  }

  function changed() {
    if (gate.how) send({ draft: answer.given });
    repaint();
  }

  function showState() {
    $(".tm-answer").hidden = !answer;
    $("[data-quiz=none]").hidden = !gate?.none;
    $("[data-quiz=onward]").hidden = answer || !gate;
    $("[data-quiz=again]").hidden = !score?.revisit.length;
    if (answer) write(prompt, `${gate.title}.`, gate.prompt);
    else write(prompt, score && "Score.", score?.text ?? BETWEEN);
  }

  function revisiting([name, position, solution]) {
    return made("button", { textContent: name, onclick() { say(solution, "open"); go(position); } });
  }

  // Catch up with the player, which shows `frame`. Says whether the picture's layout has changed.
  function paint(frame, at) {
    const focus = document.activeElement, inside = root.contains(focus);
    if (shown.at === gate?.at && at !== shown.at) held = false;
    const asking = gate?.at === at && !held, arrived = asking && !answer;
    if (arrived) answer = new Answer(gate, { box, tray, stage }, changed);
    if (arrived) setAside();
    root.classList.toggle("tm-asking", asking);
    const moved = answer !== shown.answer || score?.text !== shown.score;
    const redo = moved || answer?.stale || (gate?.how === "boxes" && frame !== shown.frame);
    shown = { answer, score: score?.text, frame, at };
    if (moved) showState();
    if (redo) {
      for (const el of stage.querySelectorAll(".tm-added")) el.remove();
      tray.replaceChildren(...(score?.revisit.length ? ["Revisit:", ...score.revisit.map(revisiting)] : []));
      answer?.layOut();
    }
    if (inside && (arrived || !focus.checkVisibility())) queueMicrotask(takeFocus); // once picks are on offer
    return redo;
  }

  function takeFocus() {
    const first = answer?.smallBoxes[0] ?? (gate?.how === "one" ? tray.querySelector(".tm-pick") : null);
    (answer ? first ?? box : root).focus({ preventScroll: true });
  }

  function choose(el) {
    answer.choose(el);
    if (gate.how === "one") actions.check();
  }

  function submit(given) {
    if (marking) return; // a double click is one answer
    marking = gate.title;
    send({ answer: given });
  }

  const actions = {
    check() {
      if (!answer.begun && feedback.textContent) return; // one press too many wipes no feedback
      const empty = gate.every && answer.clicked && answer.smallBoxes.find((small) => !small.value.trim());
      if (!empty) return submit(answer.given);
      say(`The box for ${empty.name} is still empty.`, "open");
      empty.focus();
    },
    none: () => submit({ number: gate.number, text: gate.none }),
    reveal: () => submit({ number: gate.number }),
    onward() { held = false; go(gate.at); },
    again: () => send({ again: true }),
  };

  function enter({ target, shiftKey }) {
    if (!answer) return actions.onward();
    if (gate.how === "one" && target.matches(".tm-pick")) return choose(target);
    const boxes = answer.smallBoxes, next = boxes[boxes.indexOf(target) + 1];
    if (boxes.includes(target) && next && !shiftKey) { // even if it is full: it may need mending too
      next.focus();
      next.select();
    } else actions.check();
  }

  function down(target, by) { // from box to box, or from the main box to what can be picked
    const boxes = answer.smallBoxes;
    if (target !== box) boxes[boxes.indexOf(target) + by]?.focus();
    else (boxes[0] ?? root.querySelector(".tm-pick"))?.focus();
  }

  area.addEventListener("click", ({ target }) => actions[target.dataset.quiz]?.());
  root.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event, writing = target.matches("input[type=text]");
    if (!gate || event.isComposing) return;
    if (key === "Enter" && (shiftKey ? answer?.begun : !target.matches("button"))) {
      event.preventDefault();
      if (!event.repeat) enter(event);
    } else if (writing && (key === "ArrowDown" || key === "ArrowUp")) {
      event.preventDefault();
      down(target, key === "ArrowDown" ? 1 : -1);
    } else if (answer && !writing && typed(event) && key !== " " && !target.matches("select")) {
      box.focus({ preventScroll: true }); // and the letter lands there
    }
  });

  return { receive, paint, choose, takeFocus, describe: (el) => answer?.describe(el), running: () => !score };
}
