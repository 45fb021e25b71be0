local host = require("host") --[[@as Host]]
local Severity = require("native").Severity
local tostring = require("basics").tostring
local values = require("values")
local wire = require("wire")

local function writer(severity)
    return function(...)
        wire.ask(host.services.log, 0, severity, table.concat({ values.map(tostring, ...) }, "\t"))
    end
end

return {
    print = writer(Severity.INFO),
    trace = writer(Severity.TRACE),
    warn = writer(Severity.WARNING),
    error = writer(Severity.ERROR),
}
