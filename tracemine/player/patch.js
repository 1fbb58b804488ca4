// Most of a frame is as it was a step ago. Leaving that alone saves the browser laying it out again.

const tagOf = (node) => node.cloneNode().outerHTML ?? node.data; // with its attributes

// Make `live`, which is a copy of `before`, a copy of `after`. What the player has added to the end
// of an element stays for as long as that element is unchanged.
function patch(live, before, after) {
  const olds = [...before.childNodes], copies = [...live.childNodes];
  let next = 0, tags; // the first of the old nodes that is not yet kept or removed
  for (const node of after.childNodes) {
    if (node.isEqualNode(olds[next] ?? null)) { next++; continue; }
    const at = (tags ??= olds.map(tagOf)).indexOf(tagOf(node), next);
    if (at < 0) { live.insertBefore(node.cloneNode(true), copies[next] ?? null); continue; }
    for (const gone of copies.slice(next, at)) gone.remove();
    if (copies[at].childNodes.length === olds[at].childNodes.length) patch(copies[at], olds[at], node);
    else copies[at].replaceWith(node.cloneNode(true));
    next = at + 1;
  }
  for (const gone of copies.slice(next)) gone.remove();
}
