// Lighting: what is under the pointer or has the focus, and otherwise what was last pressed.

const span = (text) => text.split(" ").map(Number);

function wordsIn(structure, spans = "") {
  const stretches = spans.split(",").filter(Boolean).map(span);
  return all(structure, ".word").filter(({ dataset }) => {
    const [start, end] = span(dataset.at);
    return start < end && stretches.some(([from, to]) => from <= start && end <= to);
  });
}

// A source lights its own meaning and words. What it evokes, and its arguments, are set off less.
function light(structure, source) {
  for (const lit of all(structure, ".lit, .related")) lit.classList.remove("lit", "related");
  if (!source) return;
  const { node, words, evoked = "", arguments: fillers } = source.dataset;
  const placesOf = (nodes) => all(structure, "[data-node]").filter(({ dataset }) => nodes.includes(dataset.node));
  for (const each of [...placesOf(evoked.split(" ")), ...wordsIn(structure, fillers)]) each.classList.add("related");
  for (const each of [source, ...placesOf([node]), ...wordsIn(structure, words)]) each.classList.add("lit");
}

const sourceOf = (target) => target?.closest("[data-node], [data-words]");
const pressed = (structure) => structure.querySelector("[aria-pressed=true]");

function press(tag) {
  const structure = tag.closest(".structure");
  const previous = pressed(structure);
  previous?.setAttribute("aria-pressed", false);
  if (previous === tag) return;
  tag.setAttribute("aria-pressed", true);
  const home = structure.querySelector(`[data-home][data-node="${sourceOf(tag).dataset.node}"]`);
  (home?.querySelector(".head") ?? home)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function addLighting(root) {
  const follow = (entering) => ({ target }) => {
    const structure = target.closest(".structure");
    if (!structure) return;
    // A box is lit from its heading, or the outermost one would be lit all the time.
    const pointed = entering && target.closest(".head, .box td > span, [data-words]");
    light(structure, sourceOf(pointed || pressed(structure)));
  };
  for (const type of ["mouseover", "focusin"]) root.addEventListener(type, follow(true));
  for (const type of ["mouseout", "focusout"]) root.addEventListener(type, follow(false));
  root.addEventListener("click", ({ target }) => target.matches(".tag") && press(target));
}

// A tree that is a little too wide shrinks. One that is much too wide becomes an indented list.

const SMALLEST_ZOOM = 0.7;
const naturalWidths = new WeakMap();

const treeFitter = new ResizeObserver((changes) => {
  const shown = changes.filter(({ contentRect }) => contentRect.width);
  for (const { target } of shown) {
    if (!naturalWidths.has(target)) naturalWidths.set(target, target.firstElementChild.offsetWidth);
  }
  // Changing a size from within the observer would make it report a loop.
  requestAnimationFrame(() => {
    for (const { target, contentRect } of shown) {
      const zoom = Math.min(1, (0.98 * contentRect.width) / naturalWidths.get(target));
      target.firstElementChild.classList.toggle("indented", zoom < SMALLEST_ZOOM);
      target.firstElementChild.style.setProperty("--zoom", zoom < SMALLEST_ZOOM ? 1 : zoom);
    }
  });
});

// The switch between a sentence's analyses. It gives a function that selects one by its number.

function addTabs(sentence, onSelect) {
  const choices = all(sentence, ".choice");
  const tabs = choices.map((choice, at) => {
    const summary = choice.querySelector("summary");
    summary.hidden = choice.open = true;
    choice.role = "tabpanel";
    choice.ariaLabel = summary.textContent;
    const onclick = () => (select(at + 1), onSelect(at + 1));
    return element("button", { role: "tab", onclick }, ...summary.cloneNode(true).childNodes);
  });
  function select(number) {
    const chosen = tabs[number - 1] ?? tabs[0];
    tabs.forEach((tab, at) => {
      tab.ariaSelected = tab === chosen;
      tab.tabIndex = tab === chosen ? 0 : -1;
      choices[at].hidden = tab !== chosen;
    });
  }
  function onkeydown(event) {
    const at = tabs.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    tabs.at(to % tabs.length).click();
    tabs.at(to % tabs.length).focus();
  }
  choices[0]?.before(element("div", { role: "tablist", ariaLabel: "Analyses", onkeydown }, ...tabs));
  select(1);
  return select;
}

function fitTrees(scope) {
  for (const holder of all(scope, ".trees")) treeFitter.observe(holder);
}

// On paper, every analysis of a page is shown, and the trees are fitted to the sheet instead.

const SHEET_WIDTH = 660;
const SMALLEST_ZOOM_ON_PAPER = 0.55;

function addPrinting(root) {
  const onScreen = new Map();
  addEventListener("beforeprint", () => {
    const trees = all(root, ".tree");
    root.classList.add("printing");
    for (const tree of trees) {
      if (!onScreen.has(tree)) onScreen.set(tree, tree.classList.contains("indented"));
      tree.classList.remove("indented");
    }
    const zooms = trees.map((tree) => Math.min(1, SHEET_WIDTH / tree.offsetWidth));
    trees.forEach((tree, at) => {
      tree.classList.toggle("indented", zooms[at] < SMALLEST_ZOOM_ON_PAPER);
      tree.style.setProperty("--paper-zoom", zooms[at]);
    });
  });
  addEventListener("afterprint", () => {
    root.classList.remove("printing");
    for (const [tree, isIndented] of onScreen) tree.classList.toggle("indented", isIndented);
    onScreen.clear();
  });
}
