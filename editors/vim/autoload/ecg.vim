" Other programs also have .ont, .tokens, .sch and .prefs files, so an ending is not enough:
" a file is a grammar's only if a project above it says so.

function! ecg#detect(file) abort
  let type = &filetype ==# 'ecg' ? '' : s:type_in_project(a:file)
  if !empty(type)
    let &l:filetype = type
  endif
endfunction

" 'ecg' for definitions, 'ecgdata' for an ontology, a table or the like, and else ''.
function! s:type_in_project(file) abort
  let [name, ending] = [fnamemodify(a:file, ':t'), fnamemodify(a:file, ':e')]
  let folder = a:file
  while !empty(ending) && folder !=# fnamemodify(folder, ':h')
    let folder = fnamemodify(folder, ':h')
    let neighbours = isdirectory(folder) ? s:names_in(folder) : []
    let is_native = index(neighbours, 'ecg.toml') >= 0
          \ || (folder ==# fnamemodify(a:file, ':h') && match(neighbours, '\.\(ecg\|grm\)$') >= 0)
    if ending ==? 'ont' && is_native
      return 'ecgdata'
    endif
    for prefs in filter(neighbours, 'v:val =~# ''\.prefs$'' && filereadable(folder . "/" . v:val)')
      let text = join(readfile(folder . '/' . prefs), "\n")
      if text !~# '\v<(IMPORT|GRAMMAR|ONTOLOGY)_PATHS>|<(TOKEN|TABLE|MAPPING)_PATH>'
        continue
      endif
      let listed = matchstr(text, '\v(^|\n)\s*GRAMMAR_EXTENSIONS\s*\=\zs[^\n]*')
      if index(split(empty(listed) ? 'cxn sch' : listed, '[[:space:],"]\+'), ending) >= 0
        return 'ecg'
      elseif prefs ==# name || index(split(text, '[[:space:]/\\=;"]\+'), name) >= 0
        return 'ecgdata'
      endif
    endfor
  endwhile
  return ''
endfunction

function! s:names_in(folder) abort
  silent! return readdir(a:folder)
  return []
endfunction
