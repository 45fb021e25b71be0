local M = {}

function M:tick()
    self:post("again")
end

function M:again()
    self:post("again")
end

function M:_end()
    print("done") -- expect: done
end
-- expect error anywhere: again

return M
