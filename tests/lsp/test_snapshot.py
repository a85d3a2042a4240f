import weakref

from ecgc.compiler import paused_collector
from ecgc.lsp.diagnostics import reports
from ecgc.lsp.texts import Document
from ecgc.lsp.workspace import Workspace


def test_an_old_snapshot_is_freed_without_the_collector(tmp_path):
    path, workspace = tmp_path.resolve() / "a.ecg", Workspace()

    def typed(text):
        snapshots = workspace.refresh({path: Document(uri=path.as_uri(), text=text, version=0)})
        assert reports(snapshots)
        return weakref.ref(snapshots[0].compilation)

    with paused_collector():
        old, new = typed("schema A subcase of B"), typed("schema A subcase of Bc")
        assert old() is None and new() is not None
