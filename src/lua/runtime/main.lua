-- Starts a lane. What this returns stays on the lane's main stack, in the order of LuaLane::Fixture.

---@class Host
---@field port number
---@field natives number
---@field state number
---@field world number
---@field lane integer
---@field is_probe boolean
---@field checked boolean
---@field lockstep boolean
---@field world_kind "game"|"editor"|"play"
---@field secret string
---@field kinds table<string, integer>
---@field phases table<string, integer>
---@field operations table<string, integer>
---@field services table<string, integer>
---@field read fun(name: string): string a file of the runtime, or without the extension its bytecode
---@field serve_scripted fun(service: integer, slot: integer, index: integer): integer
---@field report_task_error fun(task: thread, raised: any)
---@field attend fun(has_returned: boolean): string?
---@field stop fun(reason: string)
---@field call_apart fun(callee: function, ...: any): any
---@field load fun(name: string, source: string?): function
local host = ...

---Each load makes new prototypes, which the compiler then specialises separately.
function host.load(name, source)
    return (assert(loadstring(source or host.read(name), "=[tutti] " .. name)))
end

package.loaded.host = host
package.loaders = { package.loaders[1], host.load }

collectgarbage("stop")
jit.off()
require("compiler")
require("accessors")
require("snapshots")
local batches, instances, operations = require("batches"), require("instances"), require("operations")
jit.on()
collectgarbage()
collectgarbage("restart", -1) -- Not at once, but when the heap has doubled.

return require("variables").selves,
    batches.run,
    operations.perform,
    instances.forget,
    instances.switch_off,
    require("coroutines").abandon_failed,
    operations.describe_error
