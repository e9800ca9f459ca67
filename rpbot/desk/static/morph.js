// Brings the page up to date in place, so that focus, scrolling and half-composed Hangul all survive.

export function morph(current, fresh) {
  if (current.nodeType !== Node.ELEMENT_NODE) {
    if (current.nodeValue !== fresh.nodeValue) current.nodeValue = fresh.nodeValue;
    return;
  }
  if (current.matches("form[data-touched]")) return;
  const ours = (name) => name === "open" && current.matches("details");
  for (const { name } of [...current.attributes]) {
    if (!fresh.hasAttribute(name) && !ours(name)) current.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (current.getAttribute(name) !== value && !ours(name)) current.setAttribute(name, value);
  }
  morphChildren(current, fresh);
}

// A node that stays is never moved, since moving it would take its focus away.
function morphChildren(current, fresh) {
  const wanted = new Set([...fresh.childNodes].map(identity));
  for (const child of [...current.childNodes]) {
    if (!wanted.has(identity(child))) child.remove();
  }
  let next = current.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = matching(next, child);
    if (!match) {
      current.insertBefore(child, next);
      continue;
    }
    while (next !== match) next = dropped(next);
    next = match.nextSibling;
    morph(match, child);
  }
  while (next) next = dropped(next);
}

// Only a node with an id is worth skipping others for.
function matching(from, child) {
  for (let node = from; node; node = child.id ? node.nextSibling : null) {
    if (identity(node) === identity(child)) return node;
  }
  return null;
}

function identity(node) {
  return `${node.nodeName}#${node.id ?? ""}`;
}

function dropped(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}
