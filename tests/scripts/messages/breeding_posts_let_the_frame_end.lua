local M = {}

function M:tick()
    self:post("breed")
end

function M:breed()
    self:post("breed")
    self:post("breed")
end

function M:_end()
    print("done") -- expect: done
end
-- expect error anywhere: breed

return M
