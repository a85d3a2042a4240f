-- Neovim 0.11 and later: vim.lsp.enable("ecgc")
return {
  cmd = { "ecgc", "lsp" },
  filetypes = { "ecg", "ecgdata" },
  root_markers = { "ecg.toml", ".git" },
  -- A rename can reach files under another root, and the server must see their buffers too.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
}
