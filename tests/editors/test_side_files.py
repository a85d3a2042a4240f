"""Each editor attaches the server to every file that a rename edits, and to nobody else's."""

import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PREFS = """IMPORT_PATHS ::==
  grammar
;
PACKAGE_NAME ::==
  pets
;
ONTOLOGY_PATHS ::==
  data/types.txt
;
TABLE_PATH = data/a.morph
"""
ONTOLOGY = "(type animal)\n(type cat sub animal) (type dog sub animal)\n"
FILES = {
    "icsi/g.prefs": (PREFS, "ecgdata"),
    "icsi/grammar/g.sch": ("package pets\nschema Pen roles any: @animal pet: @dog\n", "ecg"),
    "icsi/data/types.txt": (ONTOLOGY, "ecgdata"),
    "icsi/data/a.morph": ("", "ecgdata"),
    "icsi/data/Lexer.tokens": ("", None),
    "native/ecg.toml": ('[grammar]\nontologies = ["data/a.ont"]\n', None),
    "native/grammar/g.ecg": ("\nschema Pen roles any: @animal pet: @dog\n", "ecg"),
    "native/data/a.ont": (ONTOLOGY, "ecgdata"),
    "native/board.sch": ("", None),
    "other/eclipse.prefs": ("eclipse.preferences.version=1\nfile=a.ont\n", None),
    "other/a.ont": ("", None),
}
PROJECTS = [("icsi/grammar/g.sch", "types.txt"), ("native/grammar/g.ecg", "a.ont")]
RENAMED = ONTOLOGY.replace("animal", "creature").replace("dog", "hound")


@pytest.fixture
def folder(tmp_path):
    for name, (text, _) in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("program", ["vim", "nvim", "emacs"])
def test_only_a_grammars_own_files_are_claimed(editor, program, folder):
    files = [folder / name for name in FILES]
    if program == "emacs":
        visits = [each for file in files for each in (file, "--eval", "(print major-mode)")]
        found = editor(program, *visits).split()
        found = [mode.replace("-data", "data").removesuffix("-mode") for mode in found]
    else:
        report = f"argdo call writefile([&filetype], '{folder}/types', 'a')"
        editor(program, *files, "-c", report, "-c", "qa")
        found = (folder / "types").read_text().splitlines()
    claimed = [kind if kind.startswith("ecg") else None for kind in found]
    assert claimed == [kind for _, kind in FILES.values()]


@pytest.mark.parametrize(("grammar", "ontology"), PROJECTS)
def test_two_renames_without_saving_in_neovim(editor, folder, grammar, ontology):
    if editor("nvim", "-c", "lua io.write(vim.fn.has('nvim-0.11'))", "-c", "q") != "1":
        pytest.skip("Neovim is older than 0.11")
    script = f"""lua
      vim.wait(60000, function() return #vim.lsp.get_clients({{ bufnr = 0 }}) > 0 end)
      for _, names in ipairs({{ {{ "animal", "creature" }}, {{ "dog", "hound" }} }}) do
        vim.fn.search(names[1])
        vim.lsp.buf.rename(names[2])
        vim.wait(30000, function() return vim.fn.search(names[2], "nw") > 0 end)
      end
      io.write(table.concat(vim.fn.getbufline("{ontology}", 1, "$"), "\\n"), "\\n")"""
    set_up = ("--cmd", "lua vim.lsp.enable('ecgc')")
    run = ("-c", " ".join(script.split()), "-c", "qa!")
    assert editor("nvim", *set_up, folder / grammar, *run) == RENAMED


@pytest.mark.parametrize(("grammar", "ontology"), PROJECTS)
def test_two_renames_without_saving_in_emacs(editor, folder, grammar, ontology):
    load = """(progn (setq package-directory-list '("/usr/share/emacs/site-lisp/elpa"))
      (package-initialize) (princ (require 'eglot nil t)))"""
    if editor("emacs", "--eval", load) != "eglot":
        pytest.skip("Eglot is not installed")
    script = f"""(progn (fset 'y-or-n-p #'always)
      (setq eglot-sync-connect 60 eglot-confirm-server-initiated-edits nil)
      (apply #'eglot (eglot--guess-contact))
      (dolist (names '(("anim" . "creature") ("do" . "hound")))
        (goto-char 1) (search-forward (car names)) (eglot-rename (cdr names))
        (dolist (buffer (buffer-list))  ; as Eglot does once Emacs is idle
          (with-current-buffer buffer
            (when (eglot-managed-p) (eglot--signal-textDocument/didChange)))))
      (princ (with-current-buffer "{ontology}" (buffer-string))))"""
    found = editor("emacs", "--eval", load, folder / grammar, "--eval", script)
    assert found == f"eglot{RENAMED}"


def test_vscode_attaches_what_a_prefs_file_names(editor, folder):
    (grammar := folder / "icsi/alone.ecg").write_text('construction Hi form orth <-- "hi"')
    selector = json.loads(editor("node", HERE / "host.js", grammar, "hi"))["selector"]
    assert {"**/types.txt", "**/*.sch", "**/*.ont"} <= {each.get("pattern") for each in selector}
