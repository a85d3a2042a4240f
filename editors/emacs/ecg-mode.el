;;; ecg-mode.el --- Embodied Construction Grammar  -*- lexical-binding: t; coding: utf-8 -*-

;; Version: 0.2.0
;; Package-Requires: ((emacs "27.1"))
;; Keywords: languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Highlighting, indentation and Imenu for .ecg and .grm files.
;; M-x eglot starts the language server, `ecgc lsp'.

;;; Code:

(require 'seq)

(defgroup ecg nil "Embodied Construction Grammar." :group 'languages)

(defcustom ecg-indent-offset 2
  "Columns for each level of indentation."
  :type 'integer :safe #'integerp)

(pcase-dolist (`(,kind . ,parent)
               '((annotation . font-lock-doc-face) (comment . font-lock-comment-face)
                 (item . font-lock-keyword-face) (block . font-lock-keyword-face)
                 (parents . font-lock-keyword-face) (evokes . font-lock-keyword-face)
                 (section . font-lock-builtin-face) (keyword . font-lock-keyword-face)
                 (operator . font-lock-builtin-face) (string . font-lock-string-face)
                 (number . font-lock-constant-face) (ontology . font-lock-constant-face)
                 (self . font-lock-variable-name-face) (type . font-lock-type-face)
                 (namespace . font-lock-constant-face) (punctuation) (name)))
  (custom-declare-face (intern (format "ecg-%s-face" kind)) `((t :inherit ,parent))
                       (format "Face for ECG tokens of the kind `%s'." kind) :group 'ecg))

;; A keyword is one only where one fits, so the text is scanned token by token.
;; A rule is (FACE PLACE REGEXP AHEAD UNLESS EXPECTS ITEM), and the first that matches wins.
;; Written by `python -m editors.highlighters`:
(defconst ecg--heading "\\(?:constituents\\|constraints\\|construction\\|constructional\\|evokes\\|form\\|meaning\\|roles\\|schema\\|subcase\\)\\(?:[[:blank:]]\\|:\\|$\\)")
(defconst ecg--comments
  '((ecg-annotation-face anywhere "//@[[:blank:]].*" nil nil nil nil)
    (ecg-comment-face anywhere "//.*" nil nil nil nil)))
(defconst ecg--expected
  '((type (ecg-type-face anywhere "\\(?:[[:alpha:]_][[:alnum:]_‌‍-]*\\|`\\(?:[^`\\\n]\\|\\\\.\\)*`\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" nil nil))
    (namespace (ecg-namespace-face anywhere "\\(?:[[:alpha:]_][[:alnum:]_‌‍-]*\\|`\\(?:[^`\\\n]\\|\\\\.\\)*`\\)\\(?::\\(?:[[:alnum:]_‌‍-]\\|/\\)+\\)?" nil nil nil nil))
    (name (ecg-name-face anywhere "\\(?:abstract\\|as\\|becomes\\|before\\|constituents\\|constraints\\|construction\\|constructional\\|dimension\\|every\\|evokes\\|extraposed\\|feature\\|form\\|general\\|gives\\|guesses\\|ignore\\|import\\|includes\\|joins\\|lasts\\|map\\|matches\\|meaning\\|meets\\|needs\\|of\\|omissible\\|optional\\|package\\|pairs\\|paradigm\\|places\\|repeated\\|roles\\|runs\\|schema\\|semantic\\|situation\\|subcase\\|takes\\|transition\\|unless\\|weight\\|words\\|xschema\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|[[:blank:]]*[|&]\\)" nil nil))))
(defconst ecg--openers
  '((ecg-item-face margin "\\(?:construction\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type construction)
    (ecg-item-face line-start "\\(?:construction\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type construction)
    (ecg-item-face anywhere "\\(?:construction\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type construction)
    (ecg-item-face anywhere "\\(?:abstract\\|general\\)[[:blank:]]+\\(?:construction\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type construction)
    (ecg-item-face margin "\\(?:import\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" namespace import)
    (ecg-item-face line-start "\\(?:import\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" namespace import)
    (ecg-item-face margin "\\(?:package\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" namespace package)
    (ecg-item-face line-start "\\(?:package\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" namespace package)
    (ecg-item-face margin "\\(?:paradigm\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type paradigm)
    (ecg-item-face line-start "\\(?:paradigm\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type paradigm)
    (ecg-item-face margin "\\(?:map\\|schema\\|situation\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type schema)
    (ecg-item-face line-start "\\(?:map\\|schema\\|situation\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type schema)
    (ecg-item-face anywhere "\\(?:schema\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type schema)
    (ecg-item-face anywhere "\\(?:abstract\\|feature\\|general\\|semantic\\)[[:blank:]]+\\(?:map\\|schema\\|situation\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type schema)
    (ecg-item-face margin "\\(?:words\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type word_list)
    (ecg-item-face line-start "\\(?:words\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type word_list)
    (ecg-item-face margin "\\(?:xschema\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type xschema)
    (ecg-item-face line-start "\\(?:xschema\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type xschema)
    (ecg-item-face anywhere "\\(?:general\\)[[:blank:]]+\\(?:xschema\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type xschema)))
(defconst ecg--keywords
  '((construction
     (ecg-parents-face anywhere "\\(?:subcase\\)[[:blank:]]+\\(?:of\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" type nil)
     (ecg-name-face line-start "\\(?:as\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" nil nil)
     (ecg-operator-face anywhere "\\(?:before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil)
     (ecg-keyword-face anywhere "\\(?:as\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil)
     (ecg-block-face anywhere "\\(?:constructional\\|form\\|meaning\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\)" nil nil)
     (ecg-parents-face anywhere "\\(?:subcase\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-evokes-face anywhere "\\(?:evokes\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-section-face anywhere "\\(?:constituents\\|constraints\\|roles\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" nil nil)
     (ecg-keyword-face anywhere "\\(?:dimension\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-keyword-face anywhere "\\(?:extraposed\\|ignore\\|omissible\\|optional\\|repeated\\)" "\\(?:[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\|[[:blank:]]+[0-9.]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil))
    (import)
    (package)
    (paradigm
     (ecg-parents-face anywhere "\\(?:subcase\\)[[:blank:]]+\\(?:of\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" type nil)
     (ecg-name-face line-start "\\(?:becomes\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" nil nil)
     (ecg-operator-face anywhere "\\(?:becomes\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil)
     (ecg-parents-face anywhere "\\(?:subcase\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-keyword-face anywhere "\\(?:every\\)" "[[:blank:]]*\"" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" nil nil))
    (schema
     (ecg-parents-face anywhere "\\(?:subcase\\)[[:blank:]]+\\(?:of\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" type nil)
     (ecg-name-face line-start "\\(?:as\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" nil nil)
     (ecg-operator-face anywhere "\\(?:before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil)
     (ecg-keyword-face anywhere "\\(?:as\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil)
     (ecg-parents-face anywhere "\\(?:subcase\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-evokes-face anywhere "\\(?:evokes\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-section-face anywhere "\\(?:constituents\\|constraints\\|pairs\\|roles\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" nil nil)
     (ecg-keyword-face anywhere "\\(?:dimension\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-keyword-face anywhere "\\(?:extraposed\\|ignore\\|omissible\\|optional\\|repeated\\)" "\\(?:[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\|[[:blank:]]+[0-9.]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil))
    (word_list
     (ecg-parents-face anywhere "\\(?:subcase\\)[[:blank:]]+\\(?:of\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" type nil)
     (ecg-name-face line-start "\\(?:as\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" nil nil)
     (ecg-keyword-face anywhere "\\(?:as\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil)
     (ecg-block-face anywhere "\\(?:meaning\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\)" nil nil)
     (ecg-parents-face anywhere "\\(?:subcase\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil))
    (xschema
     (ecg-parents-face anywhere "\\(?:subcase\\)[[:blank:]]+\\(?:of\\)" nil "\\(?:[[:alnum:]_‌‍-]\\|\\.\\)" type nil)
     (ecg-block-face anywhere "\\(?:meaning\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\)" nil nil)
     (ecg-parents-face anywhere "\\(?:subcase\\)" nil "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-block-face anywhere "\\(?:places\\)" nil "\\(?:\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)\\|[(]\\)" nil nil)
     (ecg-block-face anywhere "\\(?:transition\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil)
     (ecg-keyword-face anywhere "\\(?:runs\\)" "[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" type nil)
     (ecg-keyword-face anywhere "\\(?:gives\\|lasts\\|needs\\|takes\\|unless\\|weight\\)" "\\(?:[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\|[[:blank:]]+[0-9.]\\)" "\\(?:\\(?:[[:alnum:]_‌‍-]\\|\\.\\)\\|\\(?:[[:blank:]]*\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|<=\\|#\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)\\|[[:blank:]]+\\(?:as\\|becomes\\|before\\|guesses\\|includes\\|joins\\|matches\\|meets\\)[[:blank:]]+\\(?:[[:alpha:]_]\\|[`@]\\)\\)\\|[[:blank:]]*:\\)" name nil))))
(defconst ecg--common
  '((ecg-string-face anywhere "\"\\(?:[^\"\\\n]\\|\\\\.\\)*\"?" nil nil nil nil)
    (ecg-operator-face anywhere "\\(?:<-->\\|<--\\|<->\\|!=\\|->\\|←\\|→\\|↔\\|≠\\|⟵\\|⟷\\)" nil nil name nil)
    (ecg-operator-face anywhere "[|&]" nil nil type nil)
    (ecg-type-face anywhere "\\(?:[[:alpha:]_][[:alnum:]_‌‍-]*\\|`\\(?:[^`\\\n]\\|\\\\.\\)*`\\)" "[[:blank:]]*[|&]" nil nil nil)
    (ecg-operator-face anywhere "\\(?:<=\\|#\\)" nil nil type nil)
    (ecg-operator-face anywhere "[-+*/%]" nil "[*/]" name nil)
    (ecg-punctuation-face anywhere "," "[[:blank:]]*\\(?:[[:alpha:]_][[:alnum:]_‌‍-]*\\|`\\(?:[^`\\\n]\\|\\\\.\\)*`\\)[[:blank:]]*\\(?:\"\\|\\(?:<--\\|!=\\|←\\|≠\\|⟵\\)\\)" nil name nil)
    (ecg-punctuation-face anywhere "," "\\(?:[[:blank:]]\\|[[:alnum:]_‌‍-]\\|[.,`]\\)*[)]" nil name nil)
    (ecg-punctuation-face anywhere "[:,]" nil nil type nil)
    (ecg-punctuation-face anywhere "\\[\\|\\]\\|[()]" nil nil nil nil)
    (ecg-ontology-face anywhere "@\\(?:[[:alpha:]_][[:alnum:]_‌‍-]*\\|`\\(?:[^`\\\n]\\|\\\\.\\)*`\\)" nil nil nil nil)
    (ecg-number-face anywhere "[0-9]*\\.?[0-9]+" nil nil nil nil)
    (ecg-self-face anywhere "self" nil "[[:alnum:]_‌‍-]" nil nil)
    (ecg-name-face anywhere "\\.?\\(?:[[:alpha:]_][[:alnum:]_‌‍-]*\\|`\\(?:[^`\\\n]\\|\\\\.\\)*`\\)\\(?:\\.\\(?:[[:alpha:]_][[:alnum:]_‌‍-]*\\|`\\(?:[^`\\\n]\\|\\\\.\\)*`\\)\\)*" nil nil nil nil)))

;; End of what is written

(defvar-local ecg--scanned 1
  "The text before this position has been scanned since it last changed.")

(defun ecg--line-start-p ()
  "Whether only blanks are before point on its line."
  (save-excursion (skip-chars-backward "[:blank:]") (bolp)))

(defun ecg--take (rule)
  "If RULE matches at point, give the token its face and move past it."
  (pcase-let ((`(,face ,place ,regexp ,ahead ,unless) rule)
              (start (point)))
    (when (and (looking-at regexp)
               (pcase place ('margin (bolp)) ('line-start (ecg--line-start-p)) (_ t)))
      (goto-char (match-end 0))
      (if (and (or (not ahead) (looking-at-p ahead))
               (not (and unless (looking-at-p unless))))
          (progn (put-text-property start (point) 'face face) t)
        (goto-char start)
        nil))))

(defun ecg--take-comment ()
  "If a comment is at point, give it its face and move past it."
  (if (not (looking-at-p "/\\*"))
      (seq-find #'ecg--take ecg--comments)
    (let ((start (point)))
      (forward-char 2)
      (search-forward "*/" nil 'move)
      (put-text-property start (point) 'face 'ecg-comment-face)
      t)))

(defun ecg--fontify (start end &optional _loudly)
  "Give faces to the lines from START to END.
Each line's first token remembers the scanner's state, so that it can resume there."
  (with-silent-modifications
    (save-excursion
      (save-restriction
        (widen)
        (goto-char start)
        (forward-line 0)
        (pcase-let* ((case-fold-search t)
                     (from (ecg--resumption))
                     (`(,item . ,expects)
                      (or (and (> from 1) (get-text-property from 'ecg-state)) '(construction))))
          (goto-char end)
          (setq end (line-end-position))
          (remove-list-of-text-properties from end '(face ecg-state))
          (goto-char from)
          (while (progn (skip-chars-forward "[:blank:]\n\r") (< (point) end))
            (when (ecg--line-start-p)
              (when (let (case-fold-search) (looking-at-p ecg--heading)) (setq expects nil))
              (put-text-property (point) (1+ (point)) 'ecg-state (cons item expects)))
            (unless (ecg--take-comment)
              (let ((rule (or (seq-find #'ecg--take (alist-get expects ecg--expected))
                              (seq-find #'ecg--take ecg--openers)
                              (seq-find #'ecg--take (alist-get item ecg--keywords))
                              (seq-find #'ecg--take ecg--common)
                              (forward-char))))
                (setq expects (nth 5 rule) item (or (nth 6 rule) item)))))
          (setq ecg--scanned (max ecg--scanned end))
          `(jit-lock-bounds ,from . ,end))))))

(defun ecg--resumption ()
  "The last place before point whose remembered state still holds."
  (let ((place (previous-single-property-change (min (point) ecg--scanned) 'ecg-state)))
    (while (and place (not (get-text-property place 'ecg-state)))
      (setq place (previous-single-property-change place 'ecg-state)))
    (or place 1)))

(defun ecg--forget (start _end)
  "Note that the text is about to change from START on."
  (setq ecg--scanned (min ecg--scanned (save-excursion (goto-char start) (line-beginning-position)))))

(defconst ecg--headings '((ecg-item-face . 0) (ecg-block-face . 1) (ecg-section-face . 2)))
(defconst ecg--ranks
  `((ecg-parents-face . 1) (ecg-string-face . 1) (ecg-evokes-face . 2) ,@ecg--headings))

(defun ecg--first-face ()
  "Move to the first token of this line, and return its face."
  (back-to-indentation)
  (get-text-property (point) 'face))

(defun ecg--indentation (face)
  "The column for this line, whose first token has FACE."
  (let ((rank (alist-get face ecg--ranks 3))
        (quoted (save-excursion (back-to-indentation) (looking-at-p "\\(?:every[[:blank:]]*\\)?\""))))
    (save-excursion
      (catch 'found
        (while (and (> rank 0) (zerop (forward-line -1)))
          (when (< (alist-get (ecg--first-face) ecg--headings 3) rank)
            (let ((rewrite (and quoted (looking-at-p "paradigm"))))
              (throw 'found (+ (current-column) (* ecg-indent-offset (if rewrite 2 1)))))))
        0))))

(defun ecg-indent-line ()
  "Indent the current line as `ecgc fmt' does."
  (interactive)
  (ecg--fontify (line-beginning-position) (line-end-position))
  (let ((face (save-excursion (ecg--first-face))))
    (cond ((memq face '(ecg-comment-face ecg-annotation-face)) 'noindent)
          ((ecg--line-start-p) (indent-line-to (ecg--indentation face)))
          (t (save-excursion (indent-line-to (ecg--indentation face)))))))

(defun ecg--imenu ()
  "The name and place of each definition."
  (ecg--fontify (point-min) (point-max))
  (let ((place (point-min)) found)
    (while (setq place (text-property-any place (point-max) 'face 'ecg-item-face))
      (goto-char (setq place (next-single-property-change place 'face nil (point-max))))
      (skip-chars-forward "[:blank:]")
      (when (eq (get-text-property (point) 'face) 'ecg-type-face)
        (let ((end (next-single-property-change (point) 'face nil (point-max))))
          (push (cons (buffer-substring-no-properties (point) end) (point)) found))))
    (nreverse found)))

(defvar ecg-mode-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?/ ". 124b" table)
    (modify-syntax-entry ?* ". 23" table)
    (modify-syntax-entry ?\n "> b" table)
    (modify-syntax-entry ?` "\"" table)
    (dolist (sign '(?< ?> ?= ?# ?@)) (modify-syntax-entry sign "." table))
    table))

;;;###autoload
(define-derived-mode ecg-mode prog-mode "ECG"
  "Major mode for Embodied Construction Grammar."
  (setq-local comment-start "// "
              comment-start-skip "\\(?://+\\|/\\*+\\)\\s-*"
              indent-tabs-mode nil
              indent-line-function #'ecg-indent-line
              imenu-create-index-function #'ecg--imenu
              jit-lock-contextually t
              font-lock-defaults '(nil t nil nil (font-lock-fontify-region-function . ecg--fontify)))
  (add-hook 'before-change-functions #'ecg--forget nil t))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.\\(?:ecg\\|grm\\)\\'" . ecg-mode))

;;;###autoload
(define-derived-mode ecg-data-mode ecg-mode "ECG data"
  "Major mode for a grammar's ontologies, tokens, tables and .prefs files.
It is there so that the language server sees their buffers."
  (setq-local font-lock-defaults nil
              indent-line-function #'indent-relative
              imenu-create-index-function #'ignore))

;; Other programs also have .ont, .tokens, .sch and .prefs files, so an ending is not enough:
;; a file is a grammar's only if a project above it says so.

(defun ecg--folders-above (file)
  "The folders that hold FILE, nearest first."
  (let ((folder (file-name-directory (directory-file-name file))))
    (unless (or (null folder) (equal folder file))
      (cons folder (ecg--folders-above folder)))))

(defun ecg--prefs-in (folder)
  "The name and the text of each of ICSI's .prefs files in FOLDER."
  (let ((case-fold-search nil) found)
    (dolist (file (ignore-errors (directory-files folder t "\\.prefs\\'")) found)
      (with-temp-buffer
        (ignore-errors (insert-file-contents file))
        (when (re-search-forward
               "\\(?:IMPORT\\|GRAMMAR\\|ONTOLOGY\\)_PATHS\\|\\(?:TOKEN\\|TABLE\\|MAPPING\\)_PATH" nil t)
          (push (cons file (buffer-string)) found))))))

(defun ecg--mode-by-prefs (file prefs)
  "The mode that PREFS, a file's name and its text, calls for in FILE, if any."
  (let* ((text (cdr prefs))
         (endings (if (string-match "^[ \t]*GRAMMAR_EXTENSIONS[ \t]*=\\(.*\\)" text)
                      (split-string (match-string 1 text) "[ \t\r,\"]+" t)
                    '("cxn" "sch"))))
    (cond ((member (file-name-extension file) endings) 'ecg-mode)
          ((or (equal file (car prefs))
               (member (file-name-nondirectory file) (split-string text "[ \t\r\n/\\=;\"]+" t)))
           'ecg-data-mode))))

(defun ecg--mode-in-project ()
  "The mode for this buffer's file, if a grammar's project uses it."
  (let ((file buffer-file-name))
    (when (and file (not (file-remote-p file)) (file-name-extension file)
               (not (member (file-name-extension file) '("ecg" "grm"))))
      (if (and (equal (file-name-extension file) "ont")
               (or (locate-dominating-file file "ecg.toml")
                   (ignore-errors
                     (directory-files (file-name-directory file) nil "\\.\\(?:ecg\\|grm\\)\\'"))))
          'ecg-data-mode
        (seq-some (lambda (prefs) (ecg--mode-by-prefs file prefs))
                  (seq-mapcat #'ecg--prefs-in (ecg--folders-above file)))))))

(add-to-list 'magic-mode-alist
             (cons (lambda () (eq (ecg--mode-in-project) 'ecg-mode)) 'ecg-mode))
(add-to-list 'magic-mode-alist
             (cons (lambda () (eq (ecg--mode-in-project) 'ecg-data-mode)) 'ecg-data-mode))

(defun ecg--project (folder)
  "The outermost project of a grammar above FOLDER.
Without version control, Eglot would start a server for each folder,
and none of them would see all the buffers that a rename changes."
  (when (and (bound-and-true-p eglot-lsp-context) (derived-mode-p 'ecg-mode))
    (let ((root (seq-find (lambda (above)
                            (or (file-exists-p (expand-file-name "ecg.toml" above))
                                (ecg--prefs-in above)))
                          (reverse (ecg--folders-above (expand-file-name "file" folder))))))
      (and root (cons 'transient root)))))

(defvar eglot-server-programs)
(with-eval-after-load 'eglot
  (add-hook 'project-find-functions #'ecg--project 90)
  (add-to-list 'eglot-server-programs '((ecg-mode ecg-data-mode) "ecgc" "lsp")))

(provide 'ecg-mode)
;;; ecg-mode.el ends here
