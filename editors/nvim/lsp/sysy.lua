-- The server needs no project root: one serves every file.
return {
  cmd = { "sysy-lsp" },
  filetypes = { "sysy" },
}
