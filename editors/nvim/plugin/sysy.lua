-- The file type and :SysyView. The server starts once `vim.lsp.enable("sysy")` is called.
vim.filetype.add({ extension = { sy = "sysy" } })

vim.api.nvim_set_hl(0, "SysyLinked", { default = true, link = "Visual" })
vim.api.nvim_set_hl(0, "SysyStale", { default = true, link = "WarningMsg" })

vim.api.nvim_create_user_command("SysyView", function(command)
  require("sysy.view").open(command.args ~= "" and command.args or "asm")
end, {
  nargs = "?",
  desc = "Show a stage of the SysY compiler in a live split",
  complete = function(typed)
    return vim.tbl_filter(function(stage)
      return vim.startswith(stage, typed)
    end, require("sysy.stages").names)
  end,
})
