-- Ties the cursor of a view to its source's. Lines are zero-based, as the server sends them.
local api = vim.api

local Link = {}
Link.__index = Link

function Link.new(source, buffer)
  local marks = api.nvim_create_namespace("sysy.link." .. buffer)
  return setmetatable({ source = source, buffer = buffer, marks = marks, origin = {}, made = {} }, Link)
end

--- Takes the line map of a `sysy/view` result. An inlined line belongs to its calls as well.
function Link:load(result)
  self.origin, self.made = {}, {}
  local function add(source_line, line)
    self.made[source_line] = self.made[source_line] or {}
    table.insert(self.made[source_line], line)
  end
  for index, source_line in pairs(result.lines) do
    if source_line ~= vim.NIL then
      self.origin[index - 1] = source_line
      add(source_line, index - 1)
    end
  end
  for _, inlined in ipairs(result.inlined) do
    for _, call in ipairs(inlined[2]) do
      add(call, inlined[1])
    end
  end
end

function Link:unmark()
  for _, buffer in ipairs({ self.source, self.buffer }) do
    if api.nvim_buf_is_loaded(buffer) then
      api.nvim_buf_clear_namespace(buffer, self.marks, 0, -1)
    end
  end
end

--- Marks `lines`, and takes the cursor to the first unless it is on one of them already.
function Link:reveal(buffer, lines)
  for _, line in ipairs(lines) do
    api.nvim_buf_set_extmark(buffer, self.marks, line, 0, { line_hl_group = "SysyLinked" })
  end
  for _, window in ipairs(api.nvim_tabpage_list_wins(0)) do
    local shows_it = api.nvim_win_get_buf(window) == buffer
    if shows_it and not vim.list_contains(lines, api.nvim_win_get_cursor(window)[1] - 1) then
      api.nvim_win_set_cursor(window, { vim.fn.min(lines) + 1, 0 })
    end
  end
end

--- Brings the other side to the cursor of the current window.
function Link:follow()
  self:unmark()
  local current, line = api.nvim_get_current_buf(), api.nvim_win_get_cursor(0)[1] - 1
  if current == self.source and self.made[line] then
    self:reveal(self.buffer, self.made[line])
  elseif current == self.buffer and self.origin[line] then
    self:reveal(self.source, { self.origin[line] })
  end
end

return Link
