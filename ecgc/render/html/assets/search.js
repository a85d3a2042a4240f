// Searching the index: the written definitions, the word lists, and every word of those lists.

const RESULTS_AT_A_TIME = 150;

const folded = (text) =>
  (/^[ -~]*$/.test(text) ? text : text.normalize("NFKD").replace(/\p{M}/gu, "")).toLowerCase();

// A listed word has several definitions, so it has a key of its own kind.
const wordKey = (name) => `word-${encodeURIComponent(name)}`;

// Words and members are held between bars, so that one `includes` finds a whole one or a beginning.
function searchable({ definitions, lists }) {
  const barred = (texts) => `|${folded(texts)}|`;
  const entry = (key, name, kind, words = "", members = "", comment = "") => ({
    key, name, kind, members, foldedName: folded(name), foldedWords: barred(words),
    foldedMembers: barred(members), comment: folded(comment),
  });
  return [
    entry("hierarchy", "Hierarchy", ""),
    ...definitions.map(([key, name, words, members, comment]) =>
      entry(key, name, key.split("-")[0], words.join("|"), members.join("|"), comment)),
    ...lists.map(([key, title]) => entry(key, title, "word list")),
    ...lists.flatMap(([, , words]) => words.map(([name, forms]) => entry(null, name, "word", forms))),
  ];
}

// Each match with what it was found by, the likeliest first.
function matches(entries, query) {
  if (!query) return entries.filter(({ key }) => key).map((entry) => [entry, ""]);
  const member = ({ members }) => members.split("|").find((name) => folded(name).includes(query));
  const tests = [
    [({ foldedName }) => foldedName === query],
    [({ foldedWords }) => foldedWords.includes(`|${query}|`)],
    [({ foldedMembers }) => foldedMembers.includes(`|${query}|`), (entry) => `has ${member(entry)}`],
    [({ key, foldedName }) => key && foldedName.replace(/^@/, "").startsWith(query)],
    [({ key, foldedName }) => key && foldedName.includes(query)],
    [({ foldedMembers }) => foldedMembers.includes(query), (entry) => `has ${member(entry) ?? query}`],
    [({ foldedWords }) => foldedWords.includes(`|${query}`)],
    [({ comment }) => comment.includes(query), () => "in a comment"],
    [({ foldedName }) => foldedName.includes(query)],
  ];
  const found = new Map();
  for (const [test, note] of tests) {
    for (const entry of entries) if (test(entry) && !found.has(entry)) found.set(entry, note?.(entry) ?? "");
  }
  return [...found];
}

// Adds the first elements of a long list to a holder, and a button that adds more.
function appendSome(holder, items, make, from = 0) {
  const to = from + RESULTS_AT_A_TIME * (from ? 10 : 1);
  holder.append(...items.slice(from, to).flatMap(make));
  if (items.length <= to) return;
  const onclick = () => {
    appendSome(holder, items, make, to);
    more.nextElementSibling.querySelector("a")?.focus({ preventScroll: true });
    more.remove();
  };
  const button = element("button", { className: "more", onclick }, `and ${(items.length - to).toLocaleString("en")} more`);
  const more = element(holder.matches("ul") ? "li" : "span", {}, button);
  holder.append(more);
}

function addSearch(browser, store, currentKeys) {
  const placeholder = "Names, words, roles, comments";
  const input = element("input", { type: "search", placeholder, ariaLabel: "Search the grammar", dir: "auto" });
  const status = element("p", { className: "faint", role: "status" });
  const list = element("ul", {});
  const nav = element("nav", { ariaLabel: "Definitions" }, input, status, list);
  const prepared = new WeakMap();

  function item([{ key, name, kind }, note]) {
    key ??= wordKey(name);
    const label = element("bdi", { className: `${key[0]}-type` }, name);
    const link = element("a", { href: `#${key}`, tabIndex: -1 }, label, element("small", {}, note || kind));
    if (currentKeys().includes(key)) link.ariaCurrent = "page";
    if (!store.holds(key)) link.classList.add("absent");
    return element("li", {}, link);
  }
  async function update() {
    const index = await store.index();
    const query = folded(input.value.trim());
    // Until there is a query, the listed words are passed over, which makes the start quick.
    if (query && !prepared.has(index)) prepared.set(index, searchable(index));
    const lists = index.lists.map(([key, title]) => [key, title, []]);
    const found = matches(query ? prepared.get(index) : searchable({ ...index, lists }), query);
    list.replaceChildren();
    appendSome(list, found, item);
    status.textContent = [query && `${found.length.toLocaleString("en")} found.`, store.excerpt].filter(Boolean).join(" ");
  }
  input.oninput = update;
  // Some browsers do not focus a link on a click, which would fold the index under the pointer.
  list.onmousedown = (event) => event.target.closest("a, button") && event.preventDefault();
  nav.onkeydown = async (event) => {
    const [at, { key }] = [event.target.closest("li"), event];
    if (!(key === "ArrowDown" || key === "ArrowUp" || (key === "Enter" && !at && !event.isComposing))) return;
    event.preventDefault();
    if (!at && key === "Enter") await update();
    const next = (at ? at.nextSibling : list.firstChild)?.firstChild;
    if (key === "ArrowUp") (at?.previousSibling?.firstChild ?? input).focus();
    else if (key === "ArrowDown") next?.focus();
    else next?.click();
  };
  browser.prepend(nav);
  return { input, update };
}
