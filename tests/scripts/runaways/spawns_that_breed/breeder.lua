local M = {}

M.generation = 1

function M:init()
    for _ = 1, self.generation < 50 and 2 or 0 do
        self:create("breeder.toml", { generation = self.generation + 1 })
    end
end
-- expect error anywhere: entry_seconds ... on every node
-- more problems: allowed

return M
