// The stage: where a frame is put on show, and kept steady from one step to the next.

function staging(stage) {
  let heights, width;

  function steady(boxes) { // a row may grow but never shrinks, so what is under it stays still
    if (stage.clientWidth !== width) [heights, width] = [new Map(), stage.clientWidth];
    for (const [i, box] of boxes.entries()) {
      const key = `${i} of ${boxes.length}`;
      box.style.minHeight = "";
      heights.set(key, Math.max(heights.get(key) ?? 0, box.offsetHeight));
      box.style.minHeight = `${heights.get(key)}px`;
    }
  }

  return function draw(html) {
    stage.innerHTML = html; // escaped where it was built
    steady([...stage.querySelectorAll(".tm-row"), stage]);
  };
}
