// What the other scripts share. They are joined into one function, in a fixed order.

const all = (scope, selector) => [...scope.querySelectorAll(selector)];

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// Only for HTML that ecgc has made, in which all of the users' text is escaped.
const parsed = (html) => element("template", { innerHTML: html }).content;

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// An address is `#KEY&name=value...`. The key, which may be missing, is that of a browser's entry.
function addressIn(hash) {
  const parts = hash.replace(/^#/, "").split("&");
  const key = parts[0].includes("=") ? "" : parts.shift();
  return { key, parameters: new URLSearchParams(parts.join("&")) };
}

const hashOf = ({ key, parameters }) => `#${[key, `${parameters}`].filter(Boolean).join("&")}`;

// Both places get a state, by which Back and Forward can be told from an address that is typed.
function goTo(hash) {
  history.replaceState(history.state ?? {}, "");
  history.pushState({}, "", hash);
}

// Changes some parts of the page's address. A part without a value is taken out.
function changeAddress({ key, ...values }, isNewPlace = false) {
  const address = addressIn(location.hash);
  address.key = key ?? address.key;
  for (const [name, value] of Object.entries(values)) {
    if (value) address.parameters.set(name, value);
    else address.parameters.delete(name);
  }
  if (hashOf(address) === (location.hash || "#")) return;
  if (isNewPlace) goTo(hashOf(address));
  else history.replaceState(history.state ?? {}, "", hashOf(address));
}

const isPlainClick = (event) => !(event.ctrlKey || event.metaKey || event.shiftKey);

function addDownloads(root) {
  root.addEventListener("click", async ({ target }) => {
    if (!target.matches(".downloads button")) return;
    const [{ figure, file }, { ending }] = [target.parentElement.dataset, target.dataset];
    const text = (figure.startsWith("{") ? JSON.parse(figure) : await unpacked(figure))[ending];
    const href = URL.createObjectURL(new Blob([text, "\n"], { type: "application/octet-stream" }));
    element("a", { href, download: `${file}.${ending}` }).click();
    URL.revokeObjectURL(href);
  });
}
