// The workbench. The address says what to show, and the server gives the HTML for it.

const POLL_MS = 100;
const SENTENCE_VIEWS = ["analyze", "choose", "simulate"];

const root = document.querySelector(".ecgc");
const [view, state, sentenceForm, meaningForm] = ["view", "state", "sentence", "meaning"].map((id) => document.getElementById(id));
const parameters = () => addressIn(location.hash).parameters;
const viewName = () => parameters().get("view") ?? "analyze";

async function ask(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error(`The workbench could not answer: ${response.statusText}. Its terminal may say why.`);
  return response;
}

const text = async (path, options) => (await ask(path, options)).text();
const json = async (path) => (await ask(path)).json();
const trouble = (error) => element("p", { className: "trouble" }, error.message);

let index;
const store = {
  first: [],
  holds: () => true,
  index: () => (index ??= json("index")),
  entry: (key) => text(`entry?${new URLSearchParams({ key })}`),
};

// The view. An answer that a later request has overtaken is dropped.

let [latestRequest, shownQuery, shownHtml] = [0, null, null];
let selectAnalysis = () => {};

// The tabs choose among analyses without the server, which is told only when it has to simulate one.
function query() {
  const asked = parameters();
  if (viewName() !== "simulate") asked.delete("analysis");
  return `view/${encodeURIComponent(viewName())}?${asked}`;
}

async function load() {
  const request = ++latestRequest;
  const isNew = shownQuery !== query();
  shownQuery = query();
  view.ariaBusy = isNew || view.ariaBusy;
  const answer = await text(shownQuery).catch((error) => error);
  if (request !== latestRequest) return;
  view.ariaBusy = false;
  if (answer === shownHtml && !isNew && !view.querySelector("progress")) return;
  shownHtml = answer;
  view.replaceChildren(answer instanceof Error ? element("div", { className: "panel" }, trouble(answer)) : parsed(answer));
  const sentence = view.querySelector(".sentence");
  selectAnalysis = sentence ? addTabs(sentence, (analysis) => changeAddress({ analysis })) : () => {};
  selectAnalysis(parameters().get("analysis"));
  fitTrees(view);
  if (view.querySelector("progress")) load();
}

function follow() {
  const [name, asked] = [viewName(), parameters()];
  for (const tab of all(root, "[data-view]")) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  sentenceForm.hidden = !SENTENCE_VIEWS.includes(name);
  meaningForm.hidden = name !== "generate";
  if (query() === shownQuery) return selectAnalysis(asked.get("analysis"));
  if (!sentenceForm.hidden) sentenceForm.text.value = asked.get("text") ?? "";
  if (asked.has("meaning")) meaningForm.meaning.value = asked.get("meaning");
  return load();
}

// Goes to another view, and leaves the browser beside it as it is.
function go(values) {
  const hash = hashOf({ key: addressIn(location.hash).key, parameters: new URLSearchParams(values) });
  if (hash === location.hash) shownQuery = null;
  else goTo(hash);
  return follow();
}

// A tab carries the sentence or the meaning that was last typed to its view.
function valuesFor(name) {
  const values = { view: name };
  if (SENTENCE_VIEWS.includes(name) && sentenceForm.text.value) values.text = sentenceForm.text.value;
  if (name === "generate" && meaningForm.meaning.value) values.meaning = meaningForm.meaning.value;
  if (name === "simulate" && viewName() === "analyze" && parameters().has("analysis")) values.analysis = parameters().get("analysis");
  return values;
}

root.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='#view=']");
  if (!link || !isPlainClick(event)) return;
  event.preventDefault();
  const isAnswer = link.matches(".questions a");
  await go(link.dataset.view ? valuesFor(link.dataset.view) : addressIn(link.hash).parameters);
  if (isAnswer) view.querySelector(".questions tr:not(.answered) a, #save button")?.focus({ preventScroll: true });
  else scrollTo(0, 0);
});

root.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.id !== "save") return go({ view: viewName(), ...Object.fromEntries(new FormData(form)) });
  const body = new URLSearchParams(new FormData(form));
  body.set("analysis", all(view, ".choice").findIndex((choice) => !choice.hidden) + 1);
  const answer = await text("choice", { method: "POST", body }).then(parsed, trouble);
  view.querySelector("#saved")?.replaceChildren(answer);
});

meaningForm.meaning.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) meaningForm.requestSubmit();
};

// Following the files. The checks come last, since they take longer than a sentence does.

async function showCounts() {
  const { error, warning } = await json("counts");
  const counted = (number, noun) => number && `${number} ${noun}${number === 1 ? "" : "s"}`;
  state.textContent = [counted(error, "error"), counted(warning, "warning")].filter(Boolean).join(", ") || "no problems";
  state.classList.toggle("wrong", Boolean(error));
}

async function watch(refreshBrowser) {
  let known;
  for (;;) {
    let pause = POLL_MS;
    try {
      const now = document.hidden ? known : await json(viewName() === "suites" ? "state?suites" : "state");
      if (now?.grammar !== known?.grammar) {
        index = undefined;
        await load();
        refreshBrowser();
        await showCounts();
      } else if (now?.suites && known.suites && now.suites !== known.suites) load();
      known = now;
    } catch {
      state.textContent = "the server has stopped";
      state.classList.add("wrong");
      [known, pause] = [undefined, 10 * POLL_MS];
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

root.classList.add("live");
addLighting(root);
addDownloads(root);
addPrinting(root);
addEventListener("popstate", follow);
follow();
watch(addBrowser(root, root.querySelector(".browser"), store));
if (!sentenceForm.text.value && !addressIn(location.hash).key) sentenceForm.text.focus();
