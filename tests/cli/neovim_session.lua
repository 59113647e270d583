-- Edits the orchard sample in Neovim, set up as the manual says, and writes what it saw to seen.json.

local PATIENCE_MS = 60000

local function wait_for_findings(count)
  assert(vim.wait(PATIENCE_MS, function() return #vim.diagnostic.get(0) == count end, 10), "no findings came")
end

local function ask(method, params)
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE_MS)))
  return assert(answer.result, vim.inspect(answer))
end

local function here(more)
  return vim.tbl_extend("error", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
end

local function session()
  local manual = table.concat(vim.fn.readfile(vim.env.MANUAL), "\n")
  assert(loadstring(manual:match("```lua\n(.-)```")))()
  vim.cmd("edit garden.veml")
  local seen = {}

  vim.cmd([[call search("<mesh-name>") | s/<mesh-name>trees/<!-- 😀é --><mesh-name>Trees/]])
  wait_for_findings(1)
  local finding = vim.diagnostic.get(0)[1]
  seen.finding = { code = finding.code, text = vim.fn.getline(finding.lnum + 1):sub(finding.col + 1, finding.end_col) }

  vim.fn.search("Trees")
  local position = here().position
  local actions = ask("codeAction", here({ range = { start = position, ["end"] = position }, context = { diagnostics = {} } }))
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  wait_for_findings(0)
  seen.fixed = vim.fn.getline(finding.lnum + 1)

  vim.fn.cursor(finding.lnum + 1, 1)
  vim.fn.search("apple-tree")
  seen.completions = vim.tbl_map(function(item) return item.label end, ask("completion", here()))
  seen.hover = ask("hover", here()).contents.value
  vim.lsp.util.apply_workspace_edit(ask("rename", here({ newName = "pear-tree" })), "utf-16")
  vim.cmd("wall")
  vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
end

local succeeded, why = xpcall(session, debug.traceback)
io.stderr:write(why or "")
vim.cmd(succeeded and "qall!" or "cquit")
