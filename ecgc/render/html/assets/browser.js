// The grammar browser. A store gives its entries and its index, from the page or from a server.

function packedStore(browser) {
  const plain = new Map(all(browser, "[data-key]").map((each) => [each.dataset.key, each.lastElementChild.innerHTML]));
  const packs = all(browser, ":scope > data").map((pack) => ({ text: pack.value }));
  const packOf = new Map();
  let index;
  return {
    excerpt: browser.dataset.excerpt,
    first: all(browser, "[data-key][open]").map((each) => each.dataset.key),
    holds: (key) => plain.has(key) || packOf.has(key) || key.startsWith("word-"),
    index: () => (index ??= unpacked(browser.dataset.index).then((found) => {
      found.packs.forEach((keys, at) => keys.forEach((key) => packOf.set(key, packs[at])));
      return found;
    })),
    async entry(key) {
      if (plain.has(key)) return plain.get(key);
      await this.index();
      const pack = packOf.get(key);
      return pack && (await (pack.entries ??= unpacked(pack.text)))[key];
    },
  };
}

const link = (key, text) => element("a", { className: `${key[0]}-type`, href: `#${key}` }, element("bdi", {}, text));

// What the index alone tells of a name whose entry the store lacks.
async function briefEntry(store, key) {
  const [, kind, quoted] = key.match(/^([^-]*)-?(.*)$/s);
  const name = new URLSearchParams(`name=${quoted}`).get("name");
  const { definitions, lists } = await store.index();
  const heading = element("h2", { tabIndex: -1 }, element("span", { className: "faint" }, kind), " ", element("bdi", { className: "name" }, name));
  const row = (title, ...content) => [element("dt", {}, title), element("dd", {}, ...content)];
  const command = (text) => element("code", {}, `ecgc show GRAMMAR ${text}`);
  const written = definitions.find(([other]) => other === key);
  if (written) {
    const comment = element("p", { className: "comment", dir: "auto" }, written[4]);
    return [heading, comment, element("p", { className: "note" }, `${store.excerpt} For this one, run `, command(name), ".")];
  }
  const owners = lists.flatMap(([list, title, words]) =>
    words.filter(([word]) => name === word || name.startsWith(`${word}-`)).map((word) => [...word, list, title]));
  if (!owners.length) return [heading, element("p", { className: "trouble" }, "The grammar has nothing of this name.")];
  const [word, forms, list, title] = owners.sort(([a], [b]) => b.length - a.length)[0];
  const spellings = forms.split("|").flatMap((form, at) => [at ? ", " : "", element("bdi", { className: "value" }, form)]);
  const above = parsed(await store.entry(list));
  const facts = element("dl", {}, ...row("Forms", ...spellings), ...row("Listed under", link(list, title), " ", above.querySelector(".place")), ...above.querySelector("dl").children);
  const note = element("p", { className: "note" }, "Of a listed word, a page has only this much. ", element("code", {}, "ecgc serve"), " shows its definitions, and so does ", command(kind === "word" ? word : name), ".");
  return [heading, facts, note];
}

async function article(store, key) {
  const html = await store.entry(key);
  const made = element("article", { className: "definition" }, ...(html ? [parsed(html)] : await briefEntry(store, key)));
  const holder = made.querySelector("[data-list]");
  if (holder) {
    const [, , words] = (await store.index()).lists.find(([list]) => list === holder.dataset.list);
    appendSome(holder, words, ([name]) => [link(wordKey(name), name), " "]);
  }
  return made;
}

// Keeps an element where it is on the screen, while the columns and the trees around it change.
function keepInPlace(anchor) {
  const top = anchor?.getBoundingClientRect().top;
  const restore = (frames) => {
    if (anchor?.isConnected && anchor.offsetParent) scrollBy(0, anchor.getBoundingClientRect().top - top);
    if (frames) requestAnimationFrame(() => restore(frames - 1));
  };
  requestAnimationFrame(() => restore(2));
}

// It gives a function that shows the present entries again, for when the store has changed.
function addBrowser(root, browser, store) {
  const isPage = root.matches(".page");
  const [aside, toggle] = ["aside", ".toggle"].map((selector) => root.querySelector(selector));
  const entries = browser.querySelector(".entries");
  let [keys, opener] = [[], null];
  const search = addSearch(browser, store, () => keys);

  function unfold(open) {
    if (!aside || aside.hidden !== open) return;
    if (opener !== toggle && scrollY > 0) keepInPlace(opener);
    aside.hidden = !open;
    toggle.ariaExpanded = open;
    if (open) search.update();
    else opener?.focus({ preventScroll: true });
  }
  async function show(wanted, scrolled) {
    keys = wanted;
    const articles = await Promise.all(wanted.map((key) => article(store, key)));
    if (keys !== wanted) return;
    entries.replaceChildren(...articles);
    entries.scrollTop = scrolled ?? 0;
    const line = scrolled === undefined && entries.querySelector(".marked");
    if (line) entries.scrollTop = line.offsetTop - entries.clientHeight / 3;
    for (const each of all(browser, "nav a")) each.ariaCurrent = keys.includes(each.hash.slice(1)) ? "page" : null;
  }
  async function visit(key, scrolled) {
    unfold(Boolean(key));
    await show(key ? [key] : store.first, scrolled);
    if (key) entries.querySelector("h2")?.focus({ preventScroll: true });
  }
  function rememberScroll() {
    history.replaceState({ ...history.state, scrolled: entries.scrollTop }, "");
  }
  function close() {
    unfold(false);
    if (aside) changeAddress({ key: "" });
  }
  function beginSearch() {
    unfold(true);
    if (!keys.length) show(["hierarchy"]);
    search.input.select();
    search.input.focus();
  }

  entries.addEventListener("toggle", async ({ target }) => {
    if (!target.open || !target.dataset.rest) return;
    const { rest } = target.dataset;
    delete target.dataset.rest;
    target.append(parsed(await store.entry(rest)));
  }, { capture: true });
  root.addEventListener("click", (event) => {
    const hash = event.target.closest("a")?.getAttribute("href");
    const key = hash?.startsWith("#") && addressIn(hash).key;
    if (!key || (isPage && !isPlainClick(event))) return;
    // A notebook would take the link for one of its own, so this listens before it does.
    event.preventDefault();
    event.stopPropagation();
    if (!browser.contains(event.target)) opener = event.target.closest("a");
    if (isPage) rememberScroll();
    visit(key);
    if (isPage) changeAddress({ key }, true);
  }, { capture: true });
  if (!aside) search.update();
  if (!isPage) return void show(store.first);

  if (toggle) {
    toggle.hidden = false;
    toggle.onclick = () => ((opener = toggle), aside.hidden ? beginSearch() : close());
  }
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.key !== "/" || event.target.matches("input, textarea") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (aside?.hidden) opener = document.activeElement;
    beginSearch();
  });
  addEventListener("popstate", () => visit(addressIn(location.hash).key, history.state?.scrolled));
  visit(addressIn(location.hash).key, history.state?.scrolled);
  return () => aside?.hidden || (show([...keys], entries.scrollTop), search.update());
}
