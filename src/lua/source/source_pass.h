// Reads a Lua 5.4 script once, to learn what LuaJIT cannot tell and to write the code that LuaJIT runs.
#pragma once

#include <tutti/diagnostic.h>

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tutti::lua {

/// A key that the file gives to the table it returns, or to a table inside that.
struct Declaration {
    std::string path; ///< "speed", "combat/crits/chance"
    int line = 0;
    bool integer = false; ///< Lua 5.4 would make the value an integer, or an array of nothing else.
    std::string tooltip;
    std::optional<std::pair<double, double>> range;
    std::vector<std::string> choices;
    std::vector<std::string> formerly;
};

/// What a file, with all that it requires, can do that the scheduler must know of.
struct Effects {
    /// It may write to another node or call one.
    bool changes_nodes = false;
    /// It may read a value, change another node, and then store over what it read.
    bool carries_values = false;
    /// It names `load`, so what it will do cannot be seen.
    bool loads_code = false;
    /// It may give a table `__eq`, `__lt` or `__le`.
    bool defines_comparisons = false;
    /// As a module, its state changes after load, and it is not marked `---@per_lane`.
    bool keeps_state = false;
    /// As a module, it has methods that change their `self`: an instance, unless one is called on the module itself.
    bool changes_self = false;
    /// As a module, it is marked `---@per_lane`.
    bool per_lane = false;
    /// As a module: by name and position, the parameters of its functions whose tables they change.
    std::set<std::pair<std::string, std::size_t>> changed_parameters;
};

/// A `require` of a literal name.
struct Requirement {
    std::string module; ///< As written: "lib.util"
    int line = 0;
    bool assigns_fields = false; ///< This file changes the module's table.
};

struct LoweredSource {
    /// A chunk for LuaJIT with the file's own line numbers. Called with the runtime's `import` function, it returns
    /// a function that runs the file.
    std::string code;
    std::vector<Declaration> declarations; ///< In order of first assignment, a group before its members.
    std::vector<Requirement> requirements;
    /// The locals that are made as the file loads and that its functions go on changing, but for modules and the
    /// table that it returns.
    std::vector<std::string> state_variables;
    bool requires_by_computed_name = false;
    Effects effects;
    Diagnostics warnings;
};

struct SourceOptions {
    std::string file; ///< For diagnostics.
    bool is_module = false;
    /// The effects of a required module; nothing if they cannot be known.
    std::function<std::optional<Effects>(std::string_view module)> effects_of;
    /// Has the runtime told of each computed key that is assigned, so that `pairs` can put any key in order.
    bool lockstep = false;
    /// The code will be given a table for its globals, in which it reads and assigns them as plain Lua does.
    bool has_own_globals = false;
};

/// Throws LoadError if the source is not valid Lua, or uses something that cannot be run faithfully.
LoweredSource lower(std::string_view source, const SourceOptions& options);

} // namespace tutti::lua
