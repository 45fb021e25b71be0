-- `os`: clocks and the calendar. In lockstep the clocks give game time and the calendar is UTC's, as on any machine.
local host = require("host") --[[@as Host]]
local arguments = require("arguments")
local fail = require("faults").fail
local numerals = require("numerals")
local uptime = require("time").uptime

local floor = math.floor

local dates = {}

function dates.clock()
    return host.lockstep and uptime() or (os.clock())
end

local function now()
    return host.lockstep and floor(uptime()) or (os.time())
end

function dates.difftime(later, earlier)
    return arguments.integer(later, 1, "difftime") - arguments.integer(earlier, 2, "difftime")
end

---The letters that may follow `%`, `%E` and `%O`.
local SPECIFIERS = { [""] = "aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%", E = "cCxXyY", O = "deHImMSuUVwWy" }

function dates.date(format, time)
    format = format == nil and "%c" or arguments.string(format, 1, "date")
    time = arguments.integer(time, 2, "date", now())
    local zone, rest = format:match("^(!?)(.*)$")
    if host.lockstep then zone = "!" end
    local fields = os.date(zone .. "*t", time) or fail("date result cannot be represented in this installation")
    if rest == "*t" then return fields end
    return (
        rest:gsub("%%([EO]?)(.?)", function(variant, letter)
            local specifier = "%" .. variant .. letter
            if letter == "" or not SPECIFIERS[variant]:find(letter, 1, true) then
                arguments.fail(1, "date", ("invalid conversion specifier '%s'"):format(specifier))
            end
            return (os.date(zone .. specifier, time))
        end)
    )
end

local function field(date, name, default)
    local given = date[name]
    if given == nil then return default or (fail("field '%s' missing in date table", name)) end
    local number = numerals.coerce(given)
    if not (number and numerals.is_integer(number)) then return (fail("field '%s' is not an integer", name)) end
    if math.abs(number) >= 2 ^ 31 then fail("field '%s' is out-of-bound: 2^31 or more is not supported", name) end
    return number
end

local function time_in_utc(date)
    -- With years that begin in March, the leap day comes last.
    local year, month = date.year + floor((date.month - 3) / 12), (date.month - 3) % 12
    local leap_days = floor(year / 4) - floor(year / 100) + floor(year / 400)
    local days = 365 * year + leap_days + floor((153 * month + 2) / 5) + date.day - 719469
    return ((days * 24 + date.hour) * 60 + date.min) * 60 + date.sec
end

function dates.time(date, ...)
    if date == nil then return (now()) end
    arguments.expect(date, 1, "time", "table")
    local checked = {
        year = field(date, "year"),
        month = field(date, "month"),
        day = field(date, "day"),
        hour = field(date, "hour", 12),
        min = field(date, "min", 0),
        sec = field(date, "sec", 0),
        isdst = date.isdst,
    }
    local time = (host.lockstep and time_in_utc or os.time)(checked)
    if not (time and numerals.is_integer(time)) then fail("time result cannot be represented in this installation") end
    local fields = dates.date("*t", time)
    for name in ("year month day hour min sec yday wday isdst"):gmatch("%a+") do
        date[name] = fields[name]
    end
    return time
end

return dates
