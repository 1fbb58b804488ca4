// The stage: where a frame is put on show. It fits the picture to its panel, keeps panels steady
// from one step to the next, scrolls each to what is lit, and turns the pages of long lists.

const LAPTOP = [950, 550]; // the player's size, which full screen enlarges
const PHONE = 620; // a narrower stage is a phone's, as in stage.css
const SCALES = { least: 0.82, most: 1.3 }; // of a picture; on a phone it is never made smaller
const WIDE_SHARE = { least: 0.5, most: 0.68 }; // of the height, for a picture across the frame

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

// Returns `draw(html)`. `turn(pages)` has to draw this frame again with its lists at those pages.
function staging(stage, turn) {
  const all = (selector, within = stage) => [...within.querySelectorAll(selector)];
  let width = 0, due = false, shown = new DocumentFragment(), refocus = null, parsed = null;
  let tallest = 0, stacked = false, scales = []; // what earlier frames needed, so that nothing jumps

  const natural = (picture) => picture.viewBox.baseVal;
  const beside = (body, picture) => // the height of whatever else is in a panel
    [...body.children].reduce((sum, el) => sum + (el === picture ? 0 : el.clientHeight + 6), 0);

  // Two narrow tables stand abreast under the pseudocode, until a frame in which they do not fit.
  function pairTables(side) {
    const tables = [...side.children].slice(1, 3).map((panel) => panel.querySelector(".tm-body > table"));
    if (!side.classList.toggle("tm-abreast", tables.filter(Boolean).length === 2 && !stacked)) return;
    stacked = tables[0].offsetWidth + tables[1].offsetWidth + 20 > side.clientWidth;
    side.classList.toggle("tm-abreast", !stacked);
  }

  // A picture across the frame gets the height that it needs, within limits.
  function shareHeight(main) {
    const lacking = all(".tm-body", main).map((body) => {
      const picture = body.querySelector(":scope > .tm-drawing");
      return (picture ? natural(picture).height : 0) + beside(body, picture) - body.offsetHeight;
    });
    const more = main.matches(".tm-stacked") ? lacking.reduce((a, b) => a + b) : Math.max(...lacking);
    const room = main.parentElement.clientHeight;
    tallest = Math.max(tallest, main.offsetHeight + more + 1);
    stage.style.setProperty("--wide", `${clamp(tallest, room * WIDE_SHARE.least, room * WIDE_SHARE.most)}px`);
  }

  function scale(picture, by) {
    const { width, height } = natural(picture);
    Object.assign(picture.style, { width: `${Math.floor(width * by)}px`, height: `${Math.floor(height * by)}px` });
  }

  // As large as fits, but never too small to read.
  function bestScale(picture) {
    const body = picture.parentElement, size = natural(picture);
    const fitting = Math.min((body.offsetWidth - 1) / size.width, (body.offsetHeight - 1 - beside(body, picture)) / size.height);
    return clamp(fitting, width < PHONE ? 1 : SCALES.least, body.closest(".tm-main") ? SCALES.most : 1);
  }

  // Scroll no further than is needed to show all that is lit or `followed` or, failing that, the chief thing.
  function follow(body) {
    const lit = all(".lit:not(.edge, .head), .here, .current, .followed, mark", body);
    const chief = body.querySelector(".here") ?? body.querySelector(".current .lit") ?? body.querySelector(".current") ?? lit[0];
    if (!chief) return;
    const view = body.getBoundingClientRect(), zoom = view.width / body.offsetWidth || 1;
    const head = body.querySelector(":scope > table > thead")?.offsetHeight ?? 0;
    const boxes = lit.map((el) => el.getBoundingClientRect()), one = chief.getBoundingClientRect();
    const shift = (low, high, start, end) => {
      const span = [Math.min(...boxes.map((box) => box[low])), Math.max(...boxes.map((box) => box[high]))];
      const [a, b] = span[1] - span[0] <= end - start ? span : [one[low], one[high]];
      const margin = clamp((end - start - (b - a)) / 2, 0, 18);
      return Math.min(a - margin - start, Math.max(0, b + margin - end)) / zoom;
    };
    body.scrollBy(
      shift("left", "right", view.left, view.left + body.clientWidth * zoom),
      shift("top", "bottom", view.top + head * zoom, view.top + body.clientHeight * zoom),
    );
  }

  // Laying out is the slow part of a step, so start from the last frame's sizes, which mostly hold.
  function fit() {
    due = false;
    if (!(width ||= stage.clientWidth)) return; // not on show
    const pictures = all(".tm-body > .tm-drawing"), bodies = all(".tm-body");
    pictures.forEach((picture, i) => scale(picture, picture.closest(".tm-side, .tm-stacked") ? 1 : scales[i] ?? 1));
    all(".tm-frame:not(.tm-wide) > .tm-side").forEach(pairTables);
    all(".tm-wide > .tm-main:not(:only-child)").forEach(shareHeight);
    scales = pictures.map(bestScale);
    scales.forEach((by, i) => scale(pictures[i], by));
    bodies.forEach(follow);
  }

  function refit() { // once, when the player has made all its changes
    if (!due) queueMicrotask(fit);
    due = true;
  }

  // Give "31–60 of 90" a button each way, and a box for going straight to any place.
  function addControls(line) {
    const { list, start, size, total } = line.dataset;
    const control = (tag, label, properties) => {
      const el = made(tag, { title: label, ariaLabel: label, ...properties });
      el.dataset.control = `${list} ${label}`;
      return el;
    };
    const go = (place, el) => {
      refocus = el.dataset.control;
      const pages = Object.fromEntries(all("[data-list]").map(({ dataset }) => [dataset.list, +dataset.start]));
      turn({ ...pages, [list]: clamp(Math.floor(place), 0, total - 1) });
    };
    const back = control("button", "Previous page", { textContent: "‹", disabled: +start === 0 });
    const on = control("button", "Next page", { textContent: "›", disabled: +start + +size >= +total });
    const box = control("input", "Go to number", { type: "number", min: 1, max: total, placeholder: "go to" });
    back.onclick = () => go(start - size, back);
    on.onclick = () => go(+start + +size, on);
    line.onclick = (event) => event.stopPropagation();
    box.onkeydown = (event) => {
      if (event.key === "Enter" && box.value) go(box.value - 1, box);
      if (event.key !== "Tab") event.stopPropagation();
    };
    line.classList.add("tm-pager");
    line.prepend(back, on);
    line.append(box);
  }

  function prepare(html) { // which the player does for the next frame while nothing else is going on
    if (parsed?.html === html) return parsed.frame;
    const frame = made("template", { innerHTML: html }).content; // escaped where it was built
    for (const line of all(".tm-body > :is(.tm-legend, [data-list])", frame)) line.closest(".tm-panel").append(line); // always in view
    return (parsed = { html, frame }).frame;
  }

  function draw(html) {
    const focused = stage.contains(document.activeElement), turned = refocus?.split(" ")[0];
    const frame = prepare(html);
    patch(stage, shown, frame);
    shown = frame;
    if (turn && !stage.closest("[data-recording]")) all("[data-list]:not(.tm-pager)").forEach(addControls); // it takes a kernel
    if (turned) stage.querySelector(`.tm-panel:has(> [data-list="${turned}"]) > .tm-body`)?.scrollTo(0, 0);
    refit();
    const again = all("[data-control]:enabled").find((el) => el.dataset.control === refocus);
    if (focused) (again ?? stage.parentElement).focus({ preventScroll: true });
    refocus = null;
  }

  new ResizeObserver(() => {
    const root = stage.parentElement;
    root.style.setProperty("--zoom", Math.max(1, Math.min(root.offsetWidth / LAPTOP[0], root.offsetHeight / LAPTOP[1])));
    if (stage.clientWidth !== width) [width, tallest, stacked] = [stage.clientWidth, 0, false];
    fit();
  }).observe(stage);
  return Object.assign(draw, { refit, prepare });
}
