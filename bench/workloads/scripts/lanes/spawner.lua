local M = {}

M.sparks_a_frame = 100

function M:tick()
    for _ = 1, self.sparks_a_frame do
        self:create("prefabs/spark.toml", { position = vec3(math.random(), math.random(), 0) })
    end
end

return M
