" Indents as `ecgc fmt` does. The highlighting says which lines are headings.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

" A line's first word is known only once it is typed, so Enter indents the old line too.
setlocal autoindent indentexpr=EcgIndent(v:lnum) indentkeys=o,O,!^F,*<Return>
let b:undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'

let s:headings = {'Item': 0, 'Block': 1, 'Section': 2}
let s:ranks = extend({'Parents': 1, 'String': 1, 'Evokes': 2}, s:headings)

function! s:Kind(line) abort
  let column = match(getline(a:line), '\S') + 1
  return matchstr(synIDattr(synID(a:line, column, 1), 'name'), '^ecg\zs\a*')
endfunction

function! EcgIndent(line) abort
  let kind = s:Kind(a:line)
  if kind ==# 'Comment' || kind ==# 'Annotation' || !exists('b:current_syntax')
    return -1
  endif
  let rank = get(s:ranks, kind, 3)
  let above = rank ? prevnonblank(a:line - 1) : 0
  while above && get(s:headings, s:Kind(above), 3) >= rank
    let above = prevnonblank(above - 1)
  endwhile
  let is_rewrite = getline(a:line) =~? '^\s*\%(every\s*\)\="' && getline(above) =~? '^\s*paradigm'
  return above ? indent(above) + shiftwidth() * (1 + is_rewrite) : 0
endfunction
