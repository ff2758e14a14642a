-- The file type and :SysyView. The server starts once `vim.lsp.enable("sysy")` is called.
vim.filetype.add({
  extension = { sy = "sysy" },
  pattern = {
    [".+%.sysu%.c"] = "sysy",
    -- Beihang's name is a common one, so the user must ask for it.
    ["testfile%d*%.txt"] = function()
      return vim.g.sysy_testfiles and "sysy" or nil
    end,
  },
})

vim.api.nvim_set_hl(0, "SysyLinked", { default = true, link = "Visual" })
vim.api.nvim_set_hl(0, "SysyStale", { default = true, link = "WarningMsg" })

vim.api.nvim_create_user_command("SysyView", function(command)
  local stage, level = "asm", nil
  for _, word in ipairs(command.fargs) do
    if vim.startswith(word, "-O") then
      level = word:sub(3)
    else
      stage = word
    end
  end
  require("sysy.view").open(stage, level)
end, {
  nargs = "*",
  desc = "Show a stage of the SysY compiler in a live split",
  complete = function(typed)
    local stages = require("sysy.stages")
    local flags = vim.tbl_map(function(level)
      return "-O" .. level
    end, stages.levels)
    return vim.tbl_filter(function(word)
      return vim.startswith(word, typed)
    end, vim.startswith(typed, "-") and flags or stages.names)
  end,
})
