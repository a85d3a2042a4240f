const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const PROJECT_FILES = "**/{ecg.toml,*.ecg,*.grm,*.prefs,*.ont,*.tokens,*.morph,*.ecgmorph}";
// Attaching leaves a file's language as it is, and the server ignores files that no grammar uses.
const SIDE_FILES = ["ecg.toml", "*.prefs", "*.ont", "*.tokens", "*.morph", "*.mappings"];
const ICSI_SETTING = /\b(IMPORT|GRAMMAR|ONTOLOGY)_PATHS\b|\b(TOKEN|TABLE|MAPPING)_PATH\b/;

let client;
let watcher;
let panel;
let lastSentence = "";

// A .prefs file can name files with any ending, and a rename may have to edit them.
async function namedByPrefs() {
  const names = [];
  for (const uri of await vscode.workspace.findFiles("**/*.prefs")) {
    const text = Buffer.from(await vscode.workspace.fs.readFile(uri)).toString();
    if (!ICSI_SETTING.test(text)) continue;
    const endings = /^\s*GRAMMAR_EXTENSIONS\s*=(.*)/m.exec(text)?.[1] ?? "cxn sch";
    names.push(...(endings.match(/\w+/g) ?? []).map((ending) => `*.${ending}`));
    names.push(...text.split(/[\s/\\=;"]+/).filter((word) => /^[^*?{}[\]]+\.\w+$/.test(word)));
  }
  return names;
}

async function startServer() {
  await deactivate();
  const attached = [...new Set([...SIDE_FILES, ...(await namedByPrefs())])];
  const settings = vscode.workspace.getConfiguration("ecg");
  const command = settings.get("command");
  client = new LanguageClient("ecg", "ECG", { command, args: ["lsp"] }, {
    documentSelector: [
      { language: "ecg", scheme: "file" },
      { language: "ecg", scheme: "untitled" },
      ...attached.map((name) => ({ pattern: `**/${name}`, scheme: "file" })),
    ],
    initializationOptions: { project: settings.get("project") || undefined },
    synchronize: { fileEvents: watcher },
  });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Could not start "${command} lsp". Install ecgc, or set ecg.command to its path.`,
    );
  }
}

async function analyzeSentence() {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "ecg") {
    return vscode.window.showInformationMessage("Open a file of the grammar first.");
  }
  const sentence = await vscode.window.showInputBox({
    prompt: "Sentence to analyze",
    value: editor.document.getText(editor.selection) || lastSentence,
  });
  if (!sentence?.trim()) return;
  lastSentence = sentence;
  try {
    const page = await client.sendRequest("workspace/executeCommand", {
      command: "ecgc.analyze",
      arguments: [editor.document.uri.toString(), sentence],
    });
    showBeside(sentence, page);
  } catch (error) {
    vscode.window.showErrorMessage(error.message);
  }
}

function showBeside(title, page) {
  if (panel) {
    panel.reveal(undefined, true);
  } else {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, localResourceRoots: [] };
    panel = vscode.window.createWebviewPanel("ecg.analysis", title, place, options);
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.title = title;
  panel.webview.html = page;
}

async function activate(context) {
  watcher = vscode.workspace.createFileSystemWatcher(PROJECT_FILES);
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("ecg.analyzeSentence", analyzeSentence),
    vscode.commands.registerCommand("ecg.restartServer", startServer),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("ecg")) startServer();
    }),
  );
  await startServer();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
