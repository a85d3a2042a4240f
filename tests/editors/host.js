// Runs the extension's command against the real server, with stand-ins for VS Code and its client.
// Prints the panel that the command opens, and the documents that the server is attached to.
const { spawn } = require("child_process");
const Module = require("module");
const { pathToFileURL } = require("url");
const fs = require("fs");
const { dirname, join } = require("path");
const folder = join(__dirname, "../../editors/vscode");
const rpc = require(`${folder}/node_modules/vscode-jsonrpc/node`);

const [file, sentence] = process.argv.slice(2);
const commands = {};
let panel, selector;

class LanguageClient {
  constructor(_id, _name, server, options) {
    this.server = server;
    selector = options.documentSelector;
  }
  async start() {
    this.process = spawn(this.server.command, this.server.args);
    this.connection = rpc.createMessageConnection(this.process.stdout, this.process.stdin);
    this.connection.listen();
    await this.sendRequest("initialize", { processId: null, capabilities: {} });
  }
  sendRequest = (method, parameters) => this.connection.sendRequest(method, parameters);
  isRunning = () => true;
  stop = () => this.process.kill();
}

const settings = require(`${folder}/package.json`).contributes.configuration.properties;
const vscode = {
  ViewColumn: { Beside: "beside" },
  commands: { registerCommand: (name, run) => (commands[name] = run) },
  workspace: {
    getConfiguration: (section) => ({ get: (key) => settings[`${section}.${key}`].default }),
    findFiles: async () =>
      fs.readdirSync(dirname(file)).filter((name) => name.endsWith(".prefs")),
    fs: { readFile: async (name) => fs.readFileSync(join(dirname(file), name)) },
    createFileSystemWatcher() {},
    onDidChangeConfiguration() {},
  },
  window: {
    activeTextEditor: { document: { languageId: "ecg", uri: pathToFileURL(file), getText() {} } },
    showInputBox: async () => sentence,
    showErrorMessage(message) {
      console.error(message);
      process.exitCode = 1;
    },
    createWebviewPanel: (_type, _title, { viewColumn }) =>
      (panel = { column: viewColumn, webview: {}, onDidDispose() {} }),
  },
};

const standIns = { vscode, "vscode-languageclient/node": { LanguageClient } };
const load = Module._load;
Module._load = (name, ...rest) => standIns[name] ?? load(name, ...rest);

async function main() {
  const extension = require(`${folder}/extension.js`);
  await extension.activate({ subscriptions: [] });
  await commands["ecg.analyzeSentence"]();
  await extension.deactivate();
  console.log(JSON.stringify({ ...panel, selector }));
}

main();
