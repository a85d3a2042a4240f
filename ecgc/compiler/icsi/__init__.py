"""The rules of the ICSI ECG Analyzer, for grammars that are opened through a .prefs file."""
