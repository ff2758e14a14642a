-- A live split with one stage of one source buffer.
local Link = require("sysy.link")
local stages = require("sysy.stages")

local api = vim.api
local views = {} -- by their own buffer

local View = {}
View.__index = View

function View:client()
  return vim.lsp.get_clients({ bufnr = self.source, name = "sysy" })[1]
end

function View:is_current()
  return self.version ~= nil and self.version == vim.lsp.util.buf_versions[self.source]
end

--- Titles the view's windows, with the reason if the text is not that of the source as it stands.
function View:title(reason)
  self.reason = reason
  local name = vim.fs.basename(api.nvim_buf_get_name(self.source))
  local bar = (self.label .. " of " .. (name ~= "" and name or "[No Name]")):gsub("%%", "%%%%")
  if reason then
    bar = ("%%#SysyStale#%s: %s%%* %%<%s"):format(self.version and "stale" or "empty", reason, bar)
    self.link:unmark()
  end
  for _, window in ipairs(vim.fn.win_findbuf(self.buffer)) do
    vim.wo[window][0].winbar = bar
  end
end

function View:follow()
  if not self.reason and self:is_current() then
    self.link:follow()
  end
end

function View:show(result)
  vim.bo[self.buffer].modifiable = true
  api.nvim_buf_set_lines(self.buffer, 0, -1, false, vim.split(result.text:gsub("\n$", ""), "\n"))
  vim.bo[self.buffer].modifiable = false
  self.version = result.version
  self.link:load(result)
end

function View:cancel()
  local pending = self.pending
  self.pending = nil
  if pending and pending.id and not pending.client:is_stopped() then
    pending.client:cancel_request(pending.id)
  end
end

function View:refresh()
  self:cancel()
  local client = self:client()
  if not client then
    return self:title("no server; see :checkhealth vim.lsp")
  end
  self:title("compiling")
  local pending = { client = client }
  self.pending = pending
  local params = { textDocument = { uri = vim.uri_from_bufnr(self.source) }, stage = self.stage, level = self.level }
  local _, id = client:request("sysy/view", params, function(failure, result)
    if self.pending ~= pending then
      return
    end
    self.pending = nil
    if failure then
      vim.notify("SysyView: " .. failure.message, vim.log.levels.ERROR)
      return self:title("the request failed")
    end
    if result then
      self:show(result)
    end
    if result and self:is_current() then
      self:title(nil)
      self:follow()
    elseif pending.version == vim.lsp.util.buf_versions[self.source] then
      self:title("the source has errors")
    end -- or else an edit is on its way to the server, and will refresh the view
  end, self.source)
  pending.id, pending.version = id, vim.lsp.util.buf_versions[self.source]
end

function View:hover()
  local client = self:client()
  if not client then
    return
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local source = vim.text.hexencode(vim.uri_from_bufnr(self.source))
  params.textDocument.uri = ("sysy-view:/%s/%s/view.s"):format(self.label:gsub(" ", ""), source)
  client:request("textDocument/hover", params, function(_, result)
    if result and api.nvim_get_current_buf() == self.buffer then
      local lines = vim.lsp.util.convert_input_to_markdown_lines(result.contents)
      vim.lsp.util.open_floating_preview(lines, "markdown", { focus_id = "sysy.hover" })
    end
  end, self.source)
end

function View:listen()
  local group = api.nvim_create_augroup("sysy.view." .. self.buffer, {})
  local function on(events, buffer, callback)
    api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end
  local function refresh_soon()
    vim.schedule(function()
      if views[self.buffer] and api.nvim_buf_is_loaded(self.source) then
        self:refresh()
      end
    end)
  end

  on("LspNotify", nil, function(event)
    local method, params = event.data.method, event.data.params
    local is_edit = method == "textDocument/didChange" or method == "textDocument/didOpen"
    if is_edit and api.nvim_buf_is_loaded(self.source) and params.textDocument.uri == vim.uri_from_bufnr(self.source) then
      refresh_soon()
    end
  end)
  on({ "LspAttach", "LspDetach" }, self.source, refresh_soon)
  for _, buffer in ipairs({ self.source, self.buffer }) do
    on({ "CursorMoved", "CursorMovedI", "BufEnter" }, buffer, function()
      self:follow()
    end)
  end
  on("BufLeave", self.buffer, function()
    self.link:unmark()
  end)
  on("BufUnload", self.source, function()
    self:cancel()
    self:title("reloading")
    vim.schedule(function() -- :edit unloads the source too, and loads it again at once
      if views[self.buffer] and not api.nvim_buf_is_loaded(self.source) then
        api.nvim_buf_delete(self.buffer, { force = true })
      end
    end)
  end)
  on("BufUnload", self.buffer, function()
    views[self.buffer] = nil
    self:cancel()
    self.link:unmark()
    api.nvim_del_augroup_by_id(group)
  end)
end

local function create(source, stage, level)
  local buffer = api.nvim_create_buf(false, true)
  local view = setmetatable({ source = source, stage = stage, buffer = buffer, link = Link.new(source, buffer) }, View)
  view.level, view.label = level, level == "2" and stage or ("%s -O%s"):format(stage, level)
  views[buffer] = view
  api.nvim_buf_set_name(buffer, ("sysy://%d/%s"):format(source, view.label))
  local options = vim.bo[buffer]
  options.bufhidden, options.undolevels, options.modifiable = "wipe", -1, false
  options.syntax = stages.syntax[stage] or ""
  if stage == "asm" then
    vim.keymap.set("n", "K", function()
      view:hover()
    end, { buffer = buffer, desc = "Explain this line of assembly" })
  end
  view:listen()
  return view
end

local M = {}

--- Opens `stage` of the current buffer, or of its source if it is a view. The cursor stays where it is.
--- `level` is "0", "g" or "2", and by default the server's setting.
function M.open(stage, level)
  local current = api.nvim_get_current_buf()
  local source = views[current] and views[current].source or current
  if not vim.list_contains(stages.names, stage) then
    local message = "SysyView: there is no stage '%s'; the stages are %s"
    return vim.notify(message:format(stage, table.concat(stages.names, ", ")), vim.log.levels.ERROR)
  elseif vim.bo[source].filetype ~= "sysy" then
    return vim.notify("SysyView: this buffer's file type is not sysy", vim.log.levels.ERROR)
  end
  local client = vim.lsp.get_clients({ bufnr = source, name = "sysy" })[1]
  level = level or client and vim.tbl_get(client.settings, "sysy", "level") or "2"
  if not vim.list_contains(stages.levels, level) then
    return vim.notify("SysyView: the levels are -O0, -Og and -O2", vim.log.levels.ERROR)
  end
  local view = vim.iter(vim.tbl_values(views)):find(function(other)
    return other.source == source and other.stage == stage and other.level == level
  end) or create(source, stage, level)
  if vim.fn.bufwinid(view.buffer) == -1 then
    local window = api.nvim_open_win(view.buffer, false, { split = "right" })
    vim.wo[window][0].wrap = false
  end
  view:refresh()
end

return M
