"""The life cycle and a client without capabilities, in bare JSON, against LSP 3.17."""

import json
import subprocess
import sys

import pytest

TEXT = "schema Animal roles name\nschema Cat subcase of Aminal\nschema Dog subcase of Aminal\n"


class Wire:
    def __init__(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([sys.executable, "-m", "ecgc", "lsp"], **pipes)
        self.requests = 0

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, wanted):
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(length))
            if wanted(message):
                return message

    def ask(self, method, **params):
        self.requests += 1
        self.send(id=self.requests, method=method, **({"params": params} if params else {}))
        return self.receive(lambda message: message.get("id") == self.requests)

    def open(self, file, text):
        """Returns the file's diagnostics."""
        item = {"uri": file.as_uri(), "languageId": "ecg", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})
        return self.diagnostics(file)

    def diagnostics(self, file):
        published = self.receive(lambda m: m.get("params", {}).get("uri") == file.as_uri())
        return published["params"]["diagnostics"]

    def exit(self):
        self.send(method="exit")
        status = self.process.wait(60)
        assert b"Traceback" not in self.process.stderr.read()
        return status


@pytest.fixture
def wire():
    wire = Wire()
    with wire.process:
        yield wire
        wire.process.kill()


def test_requests_out_of_their_time_are_refused(wire, tmp_path):
    assert wire.ask("workspace/symbol", query="")["error"]["code"] == -32002
    assert wire.ask("shutdown")["error"]["code"] == -32002
    item = {"uri": (tmp_path / "g.ecg").as_uri(), "languageId": "ecg", "version": 1, "text": TEXT}
    wire.send(method="textDocument/didOpen", params={"textDocument": item})
    assert "result" in wire.ask("initialize", capabilities={})
    assert wire.ask("workspace/symbol", query="")["result"] == []
    assert wire.ask("initialize", capabilities={})["error"]["code"] == -32600
    assert wire.ask("no/such")["error"]["code"] == -32601
    assert wire.ask("shutdown")["result"] is None
    assert wire.ask("workspace/symbol", query="")["error"]["code"] == -32600
    assert wire.exit() == 0


@pytest.mark.parametrize("initialized", [False, True])
def test_exit_without_shutdown_is_a_failure(wire, initialized):
    if initialized:
        wire.ask("initialize", capabilities={})
    assert wire.exit() == 1


def test_a_request_with_wrong_parameters_is_answered(wire):
    wire.ask("initialize", capabilities={})
    assert wire.ask("textDocument/hover", position=3)["error"]["code"] == -32602


def test_a_client_without_capabilities_gets_only_the_oldest_forms(wire, tmp_path):
    offered = wire.ask("initialize", capabilities={})["result"]["capabilities"]
    assert offered["codeActionProvider"] is offered["renameProvider"] is True
    (problem,) = wire.open(tmp_path / "g.ecg", TEXT)
    assert "relatedInformation" not in problem
    assert "g.ecg:3: also used here" in problem["message"]
    document = {"textDocument": {"uri": (tmp_path / "g.ecg").as_uri()}}
    at = {**document, "position": {"line": 1, "character": 22}}
    listed = [
        wire.ask("textDocument/documentSymbol", **document)["result"],
        wire.ask("workspace/symbol", query="")["result"],
        wire.ask("textDocument/completion", **at)["result"]["items"],
    ]
    assert all(max(each["kind"] for each in found) <= 18 for found in listed)
    place = {"range": problem["range"], "context": {"diagnostics": []}}
    assert wire.ask("textDocument/codeAction", **document, **place)["result"] == []


def test_a_fix_is_a_command_for_a_client_that_takes_no_code_actions(wire, tmp_path):
    wire.ask("initialize", capabilities={"workspace": {"applyEdit": True}})
    (problem,) = wire.open(tmp_path / "g.ecg", TEXT)
    uri = (tmp_path / "g.ecg").as_uri()
    place = {"range": problem["range"], "context": {"diagnostics": []}}
    (command,) = wire.ask("textDocument/codeAction", textDocument={"uri": uri}, **place)["result"]
    assert command.pop("title") == "Change to `Animal`"
    wire.send(id="fix", method="workspace/executeCommand", params=command)
    request = wire.receive(lambda m: m.get("method") == "workspace/applyEdit" or "error" in m)
    assert [e["newText"] for e in request["params"]["edit"]["changes"][uri]] == ["Animal"] * 2


def test_a_folder_that_is_added_later_gets_the_project_setting(wire, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/animal.ecg").write_text("schema Animal")
    (cat := tmp_path / "parts/cat.ecg").write_text("schema Cat subcase of Animal")
    wire.ask("initialize", capabilities={}, initializationOptions={"project": "parts"})
    assert [found["code"] for found in wire.open(cat, cat.read_text())] == ["unknown-type"]
    event = {"added": [{"uri": tmp_path.as_uri(), "name": "new"}], "removed": []}
    wire.send(method="workspace/didChangeWorkspaceFolders", params={"event": event})
    assert "unknown-type" not in [found["code"] for found in wire.diagnostics(cat)]


def test_another_programs_prefs_file_is_left_alone(wire, tmp_path):
    wire.ask("initialize", capabilities={})
    (prefs := tmp_path / "org.eclipse.prefs").write_text("eclipse.preferences.version=1\n")
    assert wire.open(prefs, prefs.read_text()) == []


@pytest.mark.parametrize(
    "header", [b"content-length: %d", b"Content-Length:%d", b"CONTENT-LENGTH:  %d \r\nX-Other: 1"]
)
def test_headers_are_read_as_in_http(wire, header):
    body = b'{"jsonrpc": "2.0", "id": 7, "method": "initialize", "params": {"capabilities": {}}}'
    wire.process.stdin.write(header % len(body) + b"\r\n\r\n" + body)
    wire.process.stdin.close()
    assert wire.receive(lambda message: True)["result"]["serverInfo"]["name"] == "ecgc"


def test_what_is_no_message_is_answered_and_the_server_goes_on(wire):
    wire.ask("initialize", capabilities={})
    for body, id, code in [
        (b"{oops", None, -32700),
        (b'{"a": "\xff"}', None, -32700),
        (b"[]", None, -32600),
        (b'{"id": 4, "method": "shutdown"}', 4, -32600),
        (b'{"jsonrpc": "1.0", "id": 5, "method": "shutdown"}', 5, -32600),
        (b'{"jsonrpc": "2.0", "id": 6, "method": []}', 6, -32600),
    ]:
        wire.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        wire.process.stdin.flush()
        answer = wire.receive(lambda message: True)
        assert (answer["id"], answer["error"]["code"]) == (id, code)
    assert wire.ask("shutdown")["result"] is None
    assert wire.exit() == 0
