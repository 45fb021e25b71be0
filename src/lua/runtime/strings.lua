-- `string`, from its parts.
local strings = { format = require("formatting") }

for _, part in ipairs({ "text", "patterns" }) do
    for name, member in pairs(require(part)) do
        strings[name] = member
    end
end
require("on_demand")("packing", "pack packsize unpack", strings)

return strings
