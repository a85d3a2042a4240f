// What a page or a notebook's cell does when it loads.

const STATUS_LABELS = { analyzed: "", partial: "partial", failed: "no analysis" };

// The list of a page's sentences, with the first reason for each failure, and the filter.
function addContents(batch, sentences) {
  const statusOf = (sentence) => sentence.firstElementChild.dataset.status;
  const items = sentences.map((sentence, at) => {
    const status = statusOf(sentence);
    const reason = status !== "analyzed" && (sentence.querySelector(".reason") ?? sentence.querySelector(".trouble"));
    const text = element("a", { href: `#sentence=${at + 1}` }, element("bdi", {}, sentence.firstElementChild.textContent));
    const label = element("span", { className: `status ${status}` }, STATUS_LABELS[status]);
    return element("li", { value: at + 1 }, text, " ", label, " ", element("span", { className: "faint" }, ...(reason ? reason.cloneNode(true).childNodes : [])));
  });
  batch.querySelector(".contents").append(...items);
  function filter(wanted) {
    for (const button of all(batch, "[data-filter]")) button.ariaPressed = button.dataset.filter === wanted;
    sentences.forEach((sentence, at) => {
      sentence.hidden = items[at].hidden = Boolean(wanted) && statusOf(sentence) !== wanted;
    });
  }
  for (const button of all(batch, "[data-filter]")) {
    button.onclick = () => {
      filter(button.dataset.filter);
      changeAddress({ only: button.dataset.filter, sentence: "", analysis: "" });
    };
  }
  return filter;
}

// The address holds the filter, the sentence last worked on, and its chosen analysis.
function addSentences(root, sentences) {
  const batch = root.querySelector(".batch");
  const filter = batch ? addContents(batch, sentences) : () => {};
  const selectors = sentences.map((sentence, at) =>
    addTabs(sentence, (analysis) => changeAddress({ sentence: at + 1, analysis })));
  function follow(scrolls) {
    const { parameters } = addressIn(location.hash);
    const at = parameters.get("sentence") - 1;
    filter(parameters.get("only") ?? "");
    if (parameters.has("analysis")) selectors[at]?.(parameters.get("analysis"));
    if (scrolls && sentences[at]) {
      sentences[at].scrollIntoView();
      keepInPlace(sentences[at]);
    }
  }
  root.addEventListener("click", (event) => {
    const item = event.target.closest(".contents li > a")?.parentElement;
    if (!item || !isPlainClick(event)) return;
    event.preventDefault();
    changeAddress({ sentence: item.value, analysis: "" }, true);
    follow(true);
  });
  // This comes before the browser's own listener, so that a definition's address has its sentence.
  addEventListener("click", ({ target }) => {
    const sentence = target.closest("a")?.closest(".sentence");
    if (!sentence) return;
    const analysis = all(sentence, ".choice").findIndex((choice) => !choice.hidden) + 1;
    if (batch || analysis > 1) changeAddress({ sentence: sentences.indexOf(sentence) + 1, analysis });
  }, { capture: true });
  // An address that was typed or pasted has no state, and no place that the browser would restore.
  addEventListener("popstate", () => follow(history.state === null));
  return follow;
}

for (const root of all(document, ".ecgc:not(.live)")) {
  const [sentences, browser] = [all(root, ".sentence"), root.querySelector(".browser")];
  root.classList.add("live");
  addLighting(root);
  addDownloads(root);
  addPrinting(root);
  fitTrees(root);
  const follow = root.matches(".page") ? addSentences(root, sentences) : null;
  if (!follow) sentences.forEach((sentence) => addTabs(sentence, () => {}));
  if (browser) addBrowser(root, browser, packedStore(browser));
  follow?.(history.state === null);
}
