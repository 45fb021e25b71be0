local M = {}

function M:load()
    self:remove()
end

function M:tick()
    print("tick")
end

function M:destroy()
    print("gone") -- expect: gone
end

return M
