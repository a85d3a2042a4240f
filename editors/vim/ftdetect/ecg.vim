autocmd BufNewFile,BufRead *.ecg,*.grm setfiletype ecg
autocmd BufNewFile,BufRead * call ecg#detect(expand('<afile>:p'))
