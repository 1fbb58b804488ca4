// The answer to one question, as it is put together. See asking/entries.py and course/offer.py.
//
// It is held twice: as the text in the box, and as `parts`, which maps each thing chosen to what is
// in its own small box. Whichever one changes, the kernel's reader brings the other in step.

const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

class Answer {
  parts = new Map();
  clicked = false; // whether the parts are newer than the text
  stale = true; // whether the tray and the small boxes have to be laid out again

  constructor(gate, { box, tray, stage }, onChange) {
    Object.assign(this, { gate, box, tray, stage, onChange });
    Object.assign(box, { value: "", placeholder: gate.example, oninput: () => this.changed(false) });
  }

  get given() {
    return { number: this.gate.number, ...(this.clicked ? { parts: [...this.parts] } : { text: this.box.value }) };
  }

  get begun() {
    return this.clicked ? this.parts.size > 0 : this.box.value.trim() !== "";
  }

  get smallBoxes() {
    return [this.stage, this.tray].flatMap((area) => [...area.querySelectorAll(".tm-box")]);
  }

  partOf(el) {
    const { kind, pick } = el.dataset;
    return this.tray.contains(el) ? pick : this.gate.picks[`${kind} ${pick}`];
  }

  changed(byClick) {
    this.clicked = byClick;
    this.onChange();
  }

  follow({ text, parts }) { // the kernel's reading of the last change
    if (text !== undefined) this.box.value = text;
    if (parts) Object.assign(this, { parts: new Map(parts), stale: true });
  }

  choose(el) {
    const { parts, gate: { how } } = this, part = this.partOf(el);
    const ownBox = () => this.smallBoxes.find((box) => box.name === part);
    if (how === "one") parts.clear();
    if (how === "boxes" && !ownBox()) this.stale = true;
    if (!parts.has(part)) parts.set(part, "");
    else if (how === "set") parts.delete(part);
    else if (how === "path") this.parts = new Map([...parts].slice(0, [...parts.keys()].indexOf(part)));
    this.changed(true);
    ownBox()?.focus();
  }

  describe(el) {
    const part = this.partOf(el);
    if (!part || el.querySelector(".tm-box")) return null;
    const chosen = this.gate.how === "boxes" ? Boolean(this.parts.get(part)) : this.parts.has(part);
    return { role: "checkbox", "aria-label": part, "aria-checked": chosen };
  }

  layOut() {
    const { gate, tray } = this;
    this.stale = false;
    if (gate.how === "boxes") return this.layOutBoxes();
    for (const part of gate.tray) tray.appendChild(made("span", { textContent: part })).dataset.pick = part;
    if (!gate.tray.length) tray.append(gate.advice ?? "");
  }

  layOutBoxes() { // in the picture where it has a place for them, and the rest in the tray
    const placed = new Set();
    for (const el of this.stage.querySelectorAll("[data-pick]")) {
      const part = this.partOf(el), holder = part && !placed.has(part) && roomForBox(el, this.gate.wordy);
      if (!holder) continue;
      holder.classList.add("tm-added");
      holder.append(this.smallBox(part));
      placed.add(part);
    }
    const rest = [...new Set([...this.gate.tray, ...this.parts.keys()])].filter((part) => !placed.has(part));
    for (const part of rest) this.tray.appendChild(made("label", { textContent: part })).append(this.smallBox(part));
    if (!rest.length) this.tray.append(placed.size ? "Fill in the boxes; Enter moves to the next. " : this.gate.advice);
    if (!this.gate.every && (placed.size || this.gate.tray.length)) this.tray.append("Leave empty any that do not belong.");
  }

  smallBox(part) {
    const input = made("input", { type: "text", name: part, ariaLabel: part, autocomplete: "off" });
    input.className = this.gate.wordy ? "tm-box tm-wordy" : "tm-box";
    input.value = this.parts.get(part) ?? "";
    input.oninput = () => {
      this.parts.set(part, input.value);
      this.changed(true);
    };
    return input;
  }
}

function roomForBox(el, wordy) { // in a row's blank cell or after its last, or over a drawing's blank cell
  const blank = !wordy && el.querySelector(":scope > td:empty");
  if (el.matches("tr")) return blank ? blank.appendChild(made("span")) : el.insertCell();
  if (!el.matches("g[data-kind=cell]") || el.textContent.trim()) return null;
  const holder = document.createElementNS(el.namespaceURI, "foreignObject"), place = el.getBBox();
  for (const name of ["x", "y", "width", "height"]) holder.setAttribute(name, place[name]);
  return el.appendChild(holder);
}
