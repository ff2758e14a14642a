-- nvim -l neovim.lua SCENARIO SOURCE STAGE…, run by test_neovim.py.
local api = vim.api
local DEADLINE_MS = 90000
local scenarios, source = {}, nil

local function text(buffer)
  return table.concat(api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function has(haystack, needle)
  return haystack:find(needle, 1, true) ~= nil
end

local function bar(window)
  return api.nvim_eval_statusline(vim.wo[window].winbar, { winid = window, use_winbar = true, maxwidth = 200 }).str
end

local function await(what, condition)
  if not vim.wait(DEADLINE_MS, condition, 10) then
    local screen = vim.tbl_map(function(window)
      return bar(window) .. "\n" .. text(api.nvim_win_get_buf(window))
    end, api.nvim_list_wins())
    error(("never saw %s:\n%s"):format(what, table.concat(screen, "\n---\n")))
  end
end

--- A script has no main loop, which is what sends CursorMoved.
local function go_to(needle)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. needle, "c") > 0, needle)
  api.nvim_exec_autocmds("CursorMoved", { buffer = 0 })
end

local function replace(old, new)
  vim.cmd(("silent %%s/\\V%s/%s/"):format(old, new))
end

local function cursor_line(window)
  return vim.fn.getbufoneline(api.nvim_win_get_buf(window), api.nvim_win_get_cursor(window)[1])
end

local function marks(buffer)
  return vim.tbl_filter(function(mark)
    return mark[4].line_hl_group == "SysyLinked"
  end, api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true }))
end

local function errors()
  return vim.diagnostic.get(source, { severity = vim.diagnostic.severity.ERROR })
end

local function await_hover(needle)
  local buffer = api.nvim_get_current_buf()
  api.nvim_feedkeys("K", "x", false)
  await("a hover with " .. needle, function()
    local window = vim.b[buffer].lsp_floating_preview
    return window and has(text(api.nvim_win_get_buf(window)), needle)
  end)
  api.nvim_win_close(vim.b[buffer].lsp_floating_preview, true)
end

local function await_current(window, stage, needle)
  await(("current %s with %s"):format(stage, needle), function()
    return bar(window) == stage .. " of 作业 100%.sy" and has(text(api.nvim_win_get_buf(window)), needle)
  end)
end

local function open_view(stage)
  vim.cmd("SysyView " .. stage)
  local window = vim.fn.win_getid(vim.fn.winnr("l"))
  return window, api.nvim_win_get_buf(window)
end

function scenarios.diagnostics_hover_and_rename()
  assert(vim.fn.synIDattr(vim.fn.synID(1, 1, true), "name") == "sysyType")
  replace("getint()", "missing")
  await("an error", function()
    return #errors() == 1
  end)
  local found = errors()[1]
  assert(api.nvim_buf_get_text(source, found.lnum, found.col, found.end_lnum, found.end_col, {})[1] == "missing")
  replace("missing", "getint()")
  await("no error", function()
    return #errors() == 0
  end)

  go_to("total")
  await_hover("total")
  local renamed = text(source):gsub("total", "sum")
  vim.lsp.buf.rename("sum")
  await("the rename", function()
    return text(source) == renamed
  end)
end

function scenarios.a_level_has_its_own_view()
  local window = open_view("-Og")
  await_current(window, "asm -Og", "1234")
  replace("1234", "567")
  await_current(window, "asm -Og", "567")
  api.nvim_set_current_win(window)
  go_to("addiw")
  await_hover("567")
end

function scenarios.assembly_follows_edits()
  local window, buffer = open_view("")
  await_current(window, "asm", "a0, 1234")
  replace("1234", "567")
  await_current(window, "asm", "a0, 567")
  assert(not has(text(buffer), "1234"))

  replace("567", "890 +")
  await("a stale view", function()
    return has(bar(window), "stale: the source has errors")
  end)
  assert(has(text(buffer), "a0, 567") and #marks(buffer) == 0)
  replace("890 +", "890")
  await_current(window, "asm", "a0, 890")

  vim.cmd("edit!")
  await_current(window, "asm", "a0, 1234")
  vim.cmd("bdelete")
  await("the view close with its source", function()
    return not api.nvim_buf_is_valid(buffer)
  end)
end

function scenarios.cursors_are_linked()
  assert(vim.deep_equal(vim.fn.getcompletion("SysyView ", "cmdline"), vim.list_slice(arg, 3)))
  assert(vim.deep_equal(vim.fn.getcompletion("SysyView ll", "cmdline"), { "llvm-module", "llvm", "llvm-opt" }))
  local home = api.nvim_get_current_win()
  local tuples = open_view("tuples")
  local window, buffer = open_view("asm")
  await_current(tuples, "tuples", "1234")
  await_current(window, "asm", "1234")
  vim.cmd("SysyView asm")
  assert(#api.nvim_list_wins() == 3)
  await_current(window, "asm", "1234")

  local function await_link(from, needle, to)
    api.nvim_set_current_win(from)
    await("the cursor on " .. needle, function()
      go_to(needle)
      return has(cursor_line(to), needle) and #marks(api.nvim_win_get_buf(to)) > 0
    end)
  end
  await_link(home, "77", tuples)
  await_link(home, "77", window)
  await_link(window, "1234", home)
  go_to("a0, 1234")
  await_hover("a0")

  api.nvim_win_close(tuples, true)
  assert(#marks(source) == 1)
  api.nvim_win_close(window, true)
  assert(not api.nvim_buf_is_valid(buffer) and #marks(source) == 0)
end

function scenarios.dialects()
  assert(vim.filetype.match({ filename = "a.sysu.c" }) == "sysy")
  assert(vim.filetype.match({ filename = "testfile1.txt" }) ~= "sysy")
  vim.g.sysy_testfiles = true
  assert(vim.filetype.match({ filename = "testfile1.txt" }) == "sysy")

  api.nvim_buf_set_lines(source, 0, -1, false, { "int main() {", "  for (;;) return 1;", "}" })
  local function errors()
    return #vim.diagnostic.get(source, { severity = vim.diagnostic.severity.ERROR })
  end
  await("the error", function()
    return errors() == 1
  end)
  go_to("for")
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return has(action.title, "buaa")
    end,
  })
  await("the error to go", function()
    return errors() == 0
  end)
end

vim.cmd.edit(vim.fn.fnameescape(arg[2]))
source = api.nvim_get_current_buf()
await("the server", function()
  return #vim.lsp.get_clients({ bufnr = source, name = "sysy" }) == 1
end)
scenarios[arg[1]]()
assert(vim.v.errmsg == "", vim.v.errmsg)
io.stdout:write("passed")
