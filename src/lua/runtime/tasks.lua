-- Tasks and timers. Each belongs to the script that started it, and while it sleeps it is only an alarm in C++.
local host = require("host") --[[@as Host]]
local access = require("access")
local coroutines = require("coroutines")
local fail = require("faults").fail
local methods = require("methods")
local native = require("native")
local references = require("references")
local values = require("values")
local variables = require("variables")
local check_recovery = require("watchdog").check_recovery
local wire = require("wire")

local create, resume, yield = coroutine.create, coroutine.resume, coroutine.yield
local port, state, calls, selves = native.port, native.state, native.calls, variables.selves
local awake = variables.awake
local set_alarm, is_ringing, repeat_alarm, drop_alarm =
    calls.set_alarm, calls.is_ringing, calls.repeat_alarm, calls.drop_alarm
local SUSPENDED, WAITING = access.SUSPENDED, coroutines.WAITING
---In a handle: its Task.
local TASK = values.secret_key("task")
---A timer far quicker than the frames is caught up only so far in each.
local MOST_FIRINGS_A_FRAME = 1000
local DEEPEST_STARTS = 190

---@class Task
---@field instance integer? nil once it is over
---@field thread thread? for a task
---@field callback function? for a timer
---@field period number?
---@field alarm integer?
---@field token integer? while it waits for a signal
---@field last_wait { source: any, signal: string, token: integer }?
---@field heard table? the arguments of that signal
---@field parked_after Task?

local tasks = {}

---@type table<integer, Task>, table<integer, Task>, table<thread, Task>
local by_alarm, by_token, by_thread = {}, {}, {}
---@type table<integer, table<Task, boolean>>
local by_instance = {}
---By instance: the last that came due while it was switched off. Such a one has no alarm, and so costs nothing.
---They form a chain, since a lane that is out of memory has no room for a long array.
---@type table<integer, Task>
local parked = {}
local last_token, depth = 0, 0

local function sleep(task, in_frames, delay)
    task.alarm = set_alarm(port, state.instances[task.instance].node, in_frames, delay)
    by_alarm[task.alarm] = task
end

local function stop_waiting(task)
    if task.alarm then
        drop_alarm(port, task.alarm)
        by_alarm[task.alarm] = nil
    end
    if task.token then by_token[task.token] = nil end
    task.alarm, task.token = nil, nil
end

local function finish(task)
    if not task.instance then return end
    stop_waiting(task)
    by_instance[task.instance][task], task.instance, task.callback = nil, nil, nil
    if task.thread and coroutine.status(task.thread) == "suspended" then
        by_thread[task.thread], task.thread = nil, nil
    end
end

---@param instance integer
function tasks.forget(instance)
    if not by_instance[instance] then return end
    for task in pairs(by_instance[instance]) do
        finish(task)
    end
    by_instance[instance], parked[instance] = nil, nil
end

local Handle = { __index = {}, __metatable = false, [values.NEXT] = function() end }

function Handle.__index.cancel(handle)
    local task = type(handle) == "table" and rawget(handle, TASK)
    if not task then fail("cancel is called with a colon, as in timer:cancel()") end
    finish(task)
end

---Returns the task and its handle.
local function begin(self, script_function, subject)
    access.slot_of(self)
    if type(self) ~= "table" then
        fail("%s works on self only, since a function cannot be passed between nodes", subject)
    end
    values.expect(script_function, "function", subject)
    local task = { instance = variables.instance_of(self) }
    by_instance[task.instance] = by_instance[task.instance] or {}
    by_instance[task.instance][task] = true
    return task, (setmetatable({ [TASK] = task }, Handle))
end

local function expect_delay(delay, subject)
    if type(delay) ~= "number" or delay ~= delay or delay == -math.huge then
        fail("%s takes a number, not %s", subject, type(delay) == "number" and tostring(delay) or values.kind_of(delay))
    end
end

---- Tasks ----

---Runs a task until it waits or ends. Its error is logged, and is not that of whoever started or woke it.
local function run(task, ...)
    local thread, caller, instance = task.thread, state.running, task.instance
    state.running, depth = instance, depth + 1
    local is_alive, signal = resume(thread, ...)
    while is_alive and rawequal(signal, SUSPENDED) do
        yield(SUSPENDED)
        is_alive, signal = resume(thread)
    end
    state.running, depth = instance, depth - 1
    if not is_alive then host.report_task_error(thread, signal) end
    if not (is_alive and rawequal(signal, WAITING) and task.instance) then
        by_thread[thread], task.thread = nil, nil
        finish(task)
    end
    state.running = caller
    if not is_alive then check_recovery() end
end

function methods.special.start()
    return function(self, script_function, ...)
        if depth >= DEEPEST_STARTS then fail("tasks start each other more than %d deep", DEEPEST_STARTS) end
        local task, handle = begin(self, script_function, "start")
        task.thread = create(script_function)
        by_thread[task.thread] = task
        run(task, self, ...)
        return handle
    end
end

local function running_task(subject)
    local task = by_thread[coroutines.outermost()]
    if not task or task.instance and task.instance ~= state.running then
        fail("%s can only be used in a task; begin one with self:start(function(self) ... end)", subject)
    end
    return task
end

local function wait(task, in_frames, delay, ...)
    if task.instance then sleep(task, in_frames, delay) end
    yield(WAITING)
end

function tasks.wait(seconds, ...)
    local task = running_task("toast.wait")
    expect_delay(seconds, "toast.wait")
    wait(task, false, seconds)
end

function tasks.waitFrames(count, ...)
    local task = running_task("toast.waitFrames")
    expect_delay(count or 1, "toast.waitFrames")
    wait(task, true, count or 1)
end

---Returns the signal's arguments.
function tasks.waitFor(node, signal, ...)
    local task, slot = running_task("toast.waitFor"), access.slot_of(node)
    values.expect(signal, "string", "toast.waitFor")
    if task.instance then
        -- Waiting for the same again keeps the token, so that signals which are already on their way still arrive.
        local source, last = references.to(slot), task.last_wait
        if not (last and rawequal(last.source, source) and last.signal == signal) then
            last_token = last_token % 0x7fffffff + 1
            task.last_wait = { source = source, signal = signal, token = last_token }
        end
        task.token = task.last_wait.token
        by_token[task.token] = task
        wire.ask(host.services.wait_for_signal, slot, task.token, signal)
    end
    yield(WAITING)
    local heard = task.heard or {}
    task.heard = nil
    return unpack(heard, 1, heard.n)
end

---The signal that a task waits for has come.
---@param token integer
---@param ... any
function tasks.wake(token, ...)
    local task = by_token[token]
    if not task then return end
    stop_waiting(task)
    task.heard = { n = select("#", ...), ... }
    if awake[task.instance] and calls.is_active(port, state.instances[task.instance].node) then return run(task) end
    sleep(task, true, 0) -- It stands still until its node and script are on.
end

---- Timers ----

local function timer(self, seconds, callback, subject, period)
    access.slot_of(self)
    expect_delay(seconds, subject)
    if period and period <= 0 then fail("every takes a number of seconds above 0") end
    local task, handle = begin(self, callback, subject)
    task.callback, task.period = callback, period
    sleep(task, false, seconds)
    return handle
end

function methods.special.after()
    return function(self, seconds, callback)
        return (timer(self, seconds, callback, "after", nil))
    end
end

function methods.special.every()
    return function(self, seconds, callback)
        return (timer(self, seconds, callback, "every", seconds))
    end
end

---Has a script's timers call the functions that have replaced theirs.
---@param instance integer
---@param successors table<function, function>
function tasks.redirect_timers(instance, successors)
    if not by_instance[instance] then return end
    for task in pairs(by_instance[instance]) do
        task.callback = successors[task.callback] or task.callback
    end
end

---How often a repeating timer is due in this frame, of which `count` are known. Sets its next firing.
local function count_firings(task, count)
    if not repeat_alarm(port, task.alarm, task.period) then return count end
    if count + 1 < MOST_FIRINGS_A_FRAME then return count_firings(task, count + 1) end
    stop_waiting(task)
    sleep(task, false, task.period)
    return count + 1
end

-- What comes after a firing is settled before it, so the callback may cancel or fail and still leave things in order.
local function fire(task, ...)
    local self, timer_function = selves[task.instance], task.callback
    local firings = task.period and count_firings(task, 1) or 1
    state.running = task.instance
    if not task.period then finish(task) end
    timer_function(self)
    for _ = 2, firings do
        if task.instance then timer_function(self) end
    end
end

---@param alarm integer
function tasks.ring(alarm, ...)
    if not is_ringing(port, alarm) then return end
    local task = by_alarm[alarm]
    local is_awake = awake[task.instance]
    if is_awake and not task.thread then return fire(task) end
    stop_waiting(task)
    if is_awake then return run(task) end
    task.parked_after, parked[task.instance] = parked[task.instance], task
end

---Lets the timers and tasks of a script that was switched off go on.
---@param instance integer
function tasks.unpark(instance)
    local latest_first = {}
    while parked[instance] do
        local task = parked[instance]
        parked[instance], task.parked_after = task.parked_after, nil
        if task.instance then latest_first[#latest_first + 1] = task end
    end
    for index = #latest_first, 1, -1 do
        local task = latest_first[index]
        sleep(task, not task.period, task.period or 0)
    end
end

return tasks
