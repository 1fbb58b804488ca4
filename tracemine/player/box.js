// The data box. Python reads the text as it is typed, and sends back what each line says.

const BOX = `
  <p class="tm-format"><b></b> <span></span></p>
  <textarea wrap="off" spellcheck="false" autocapitalize="off"></textarea>
  <div class="tm-reading" aria-label="Read as" role="group"></div>
  <button title="Run on this data (Shift+Enter)">Run</button>`;

export default {
  render({ model, el }) {
    Object.assign(el, { innerHTML: BOX }).classList.add("tm-data");
    const [label, format, text, reading, run] = el.querySelectorAll("b, span, textarea, div, button");
    label.textContent = text.ariaLabel = model.get("label");
    format.textContent = format.title = model.get("format");

    const follow = () => { reading.scrollTop = text.scrollTop; };
    const show = () => {
      if (document.activeElement !== text) text.value = model.get("text");
      reading.innerHTML = model.get("reading"); // escaped where it was built
      follow();
    };
    const send = (name, value) => { model.set(name, value); model.save_changes(); };
    text.onscroll = follow;
    text.oninput = () => { run.classList.add("tm-due"); send("text", text.value); };
    run.onclick = () => { run.classList.remove("tm-due"); send("runs", model.get("runs") + 1); };
    model.on("change:text", show);
    model.on("change:reading", show);
    show();
  },
};
