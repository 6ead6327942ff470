// Builds elements. Text only ever becomes text nodes, so nothing that a bot says can be markup.

export const byId = (id) => document.getElementById(id);

/** `h("td.faint", {title}, "text", child)`. Children may be lists, and false or null for none. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...nodes(children));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Leaves alone what has not changed, so that clicks, selections and scrolling survive an update. */
export function fill(parent, ...children) {
  const wanted = h("", children).childNodes;
  reconcile(parent, [...wanted]);
}

function reconcile(parent, wanted) {
  const present = [...parent.childNodes];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  for (const extra of present.slice(wanted.length)) extra.remove();
}

function update(old, wanted) {
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (name === "style")
      old.style = value; // the page's policy forbids setting the attribute
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = wanted.onclick;
  reconcile(old, [...wanted.childNodes]);
}
