"""Users' text in LaTeX: its special characters, and the scripts that need fonts of their own."""

import re
from collections.abc import Iterator
from unicodedata import category, east_asian_width, name, normalize

from ecgc.render.bidi import direction
from ecgc.render.terminal import inert

_SPECIAL = {
    **{sign: f"\\{sign}" for sign in "{}$&#_%"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "→": r"$\rightarrow$",
    "∅": r"$\emptyset$",
}
_SPECIAL_OR_LIGATURE = re.compile(f"[{re.escape(''.join(_SPECIAL))}]|([-,'])(?=\\1)")
_BASIC = "\x00-\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2026→∅"
"""The characters that pdflatex has."""
_OTHER = f"[^{_BASIC}\u01a0\u01a1\u01af\u01b0\u01cd-\u01dc\u0218-\u021b\u1ea0-\u1ef9]"
"""One that LuaLaTeX's own font lacks too. That also has Vietnamese, Pinyin and Romanian."""
_SIGNS = "\"'.,_&%/+#$-"
"""Between letters of another script, these and digits stay inside the stretch, in its direction."""
_STRETCH = re.compile(f"({_OTHER}(?:[ 0-9{_SIGNS}]*{_OTHER})*)")
_MARKED = re.compile(r"\\ecgtext\{(\w+)\}")

_CJK_FONTS = [
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "PingFang SC",
    "Microsoft YaHei",
    "FandolHei",
]
_LAST_FONTS = ["DejaVu Sans", "FreeSerif", "Arial Unicode MS", "Arial"]
_SHAPED = {
    "Arabic",
    "Bengali",
    "Devanagari",
    "Gujarati",
    "Gurmukhi",
    "Hebrew",
    "Kannada",
    "Khmer",
    "Lao",
    "Malayalam",
    "Myanmar",
    "Oriya",
    "Sinhala",
    "Syriac",
    "Tamil",
    "Telugu",
    "Thai",
    "Tibetan",
}
"""The scripts whose letters join or change places, once the font is told the script."""
_SETUP = r"""% \ecgtext{SCRIPT}{TLT or TRT}{TEXT} takes the first font that is installed.
\makeatletter
\ifluatex
  \newcommand\ecgfonts[3]{\@for\ecg@font:=#2\do{\@ifundefined{ecg@#1}{\IfFontExistsTF{\ecg@font}{%
    \expandafter\newfontfamily\csname ecg@#1\endcsname{\ecg@font}[Renderer=HarfBuzz#3]}{}}{}}}
  \newcommand\ecgtext[3]{\mbox{\textdir #2\relax\csname ecg@#1\endcsname\upshape #3}}
\else
  \newcommand\ecgfonts[3]{\PackageWarningNoLine{ecgc}{Run lualatex to see the #1 text}}
  \newcommand\ecgtext[3]{#3}
\fi
\makeatother"""
_FALLBACK = r"""% pdflatex shows a letter that it lacks as its number in Unicode.
\ifpdftex
  \newcommand\ecgletter[2]{\ifcsname u8:\detokenize{#1}\endcsname\else
    \DeclareUnicodeCharacter{#2}{{\fboxsep=1pt\fbox{\tiny #2}}}\fi}"""


def escaped(text: str) -> str:
    """Text that LaTeX sets just as it is written, in any script."""
    parts = _STRETCH.split(normalize("NFC", inert(text.replace("\t", " "))))
    return "".join(_marked(part) if at % 2 else _latin(part) for at, part in enumerate(parts))


def needs_lualatex(body: str) -> bool:
    """Whether a document has letters that pdflatex cannot draw."""
    return re.search(f"[^{_BASIC}]", body) is not None


def font_setup(body: str) -> Iterator[str]:
    """The lines of a preamble that the letters in a document's body need, if they need any."""
    scripts = sorted(set(_MARKED.findall(body)))
    if scripts:
        yield _SETUP
    for script in scripts:
        fonts = _CJK_FONTS if script == "CJK" else [f"Noto Sans {script}"]
        shaping = f",Script={script}" if script in _SHAPED else ""
        yield rf"\ecgfonts{{{script}}}{{{','.join(fonts + _LAST_FONTS)}}}{{{shaping}}}"
    letters = sorted({letter for letter in body if not letter.isascii()}.difference("“”"))
    if letters:
        yield _FALLBACK
        yield from (rf"  \ecgletter{{{letter}}}{{{ord(letter):04X}}}" for letter in letters)
        yield r"\fi"


def _latin(text: str) -> str:
    return _SPECIAL_OR_LIGATURE.sub(
        lambda match: _SPECIAL.get(match[0], match[0] + r"\kern0pt{}"), text
    )


def _marked(text: str) -> str:
    first = next(filter(str.isalpha, text), text[0])
    wide = east_asian_width(first) in "WF" and category(first) != "So"
    script = "CJK" if wide else re.split(r"\W", name(first, "Symbols"))[0].capitalize()
    order = "TRT" if direction(text) == "rtl" else "TLT"

    def latin(found: re.Match[str]) -> str:
        """A font for one script may have no punctuation, and a number always runs from the left."""
        signs = rf"\textsf{{{_latin(found[0])}}}"
        return rf"\ecgtext{{{script}}}{{TLT}}{{{signs}}}" if found["number"] else signs

    inside = re.sub(f"(?P<number>[0-9]+(?:[.,][0-9]+)*)|[{_SIGNS}]+", latin, text)
    return rf"\ecgtext{{{script}}}{{{order}}}{{{inside}}}"
