// Keeps Jupyter's shortcuts out of live controls, tells Python where their player stands, and scrolls a map.

export default {
  render({ model, el }) {
    const live = () => el.closest(".tm-live");
    const ours = ({ target }) => live()?.contains(target) && !target.closest(".tm");

    function report(event) {
      if (!ours(event)) return;
      const at = live().querySelector(".tm[data-at]")?.dataset.at;
      if (at) { model.set("at", +at); model.save_changes(); }
    }

    function guard(event) {
      if (!ours(event)) return;
      const { key, target, ctrlKey, metaKey, shiftKey, altKey } = event;
      const command = (ctrlKey || metaKey) && key !== "Enter"; // such as Ctrl+S, which still saves
      target.toggleAttribute("data-lm-suppress-shortcuts", !command);
      if (key !== "Enter" || target.isContentEditable) return; // a slider reads its own number
      if (target.matches("input")) {
        target.dispatchEvent(new Event("change", { bubbles: true }));
      } else if (ctrlKey || metaKey || shiftKey || altKey) {
        target.closest(".tm-data")?.querySelector("button").click();
      } else {
        return event.stopPropagation(); // a new line, or a press of a button
      }
      event.preventDefault();
      event.stopPropagation();
    }

    // A slider reads the number typed beside it on Enter. Leaving that number should do the same.
    function typed(event) {
      if (!ours(event) || !event.target.isContentEditable) return;
      event.target.onblur = ({ target }) => {
        target.onblur = null;
        target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, bubbles: true }));
      };
    }

    function copy(event) {
      if (!ours(event) || !event.target.matches(".tm-keep button")) return;
      getSelection().selectAllChildren(event.target.closest(".tm-keep").querySelector("pre"));
      event.target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }

    // A wide map has nothing in its corner, so a zoomed one opens where the cases start.
    function zoomed({ animationName, target }) {
      if (animationName !== "tm-zoomed" || !live()?.contains(target)) return;
      const map = target.closest(".tm-map"), view = map.getBoundingClientRect();
      const nodes = [...target.querySelectorAll(".node:not(.arc *)")].map((node) => node.getBoundingClientRect());
      const [top] = nodes.sort((a, b) => a.y - b.y);
      if (top) map.scrollBy(top.x + top.width / 2 - view.x - view.width / 2, top.y - view.y - view.height / 2);
    }

    const done = new AbortController(), first = { capture: true, signal: done.signal };
    for (const kind of ["pointerdown", "keydown", "input"]) addEventListener(kind, report, first);
    addEventListener("keydown", guard, first);
    // JupyterLab cancels a line break in a cell if it comes soon after another key.
    addEventListener("beforeinput", (event) => ours(event) && event.stopPropagation(), first);
    addEventListener("input", typed, first);
    addEventListener("click", copy, first);
    addEventListener("animationstart", zoomed, first);
    return () => done.abort();
  },
};
