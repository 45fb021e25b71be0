// The source pass: checks scripts in tutti's dialect, and rewrites them line for line as plain AngelScript.
//
// Lowered code relies on these, which the backend registers (· is kMark):
//
//     ·Callback@ ·named(int function)                          a global function, by its index in `functions`
//     ·Callback@ ·bound(int function, const ?&in delegate)     a delegate of the method that has that index
//     ·Callback@ ·unnamed(const ?&in function)                 any other function handle, as `SetupScript` takes
//     const hstring ·name0, ·name1, ...                        the `names`
//     const bool ·yes                                          true, but no constant that the compiler could fold
//     bool ·Game::Sync(...), bool ·resumed()                   a call becomes `(Game.Sync(a) && ·resumed())`
//     bool ·Game::Sync·locals(const ?&, ...)                   for entities in locals, which need no reference
//     void ·Game::SetConstGlobalVar(int index, const ?&in)     by its index in `set_globals`
//     void ·report()                                           in a catch block, reports the exception that it caught
//
// The last of the lowered files, `·generated`, holds helpers and is none of the user's.
#pragma once

#include "reflect/script_function.h"

#include <tutti/registry.h>

namespace AngelScript { // NOLINT(readability-identifier-naming)
class asIScriptEngine;
}

namespace tutti::as {

struct LoweredFunction : ScriptFunction {
    std::string name_space;  ///< `Camp::Guards`; empty for the global one.
    std::string declaration; ///< What finds a global function in the built module, from within its namespace.
};

struct LoweredModule {
    std::vector<SourceFile> files;
    /// Every function that has a role, is given as a callback, or could be an init script: `void F(Critter, bool)`.
    std::vector<LoweredFunction> functions;
    /// All other global functions, by their qualified names.
    std::vector<std::string> other_functions;
    std::vector<std::string> names;       ///< The literals that `.hstr()` is called on.
    std::vector<std::string> set_globals; ///< The qualified names of the targets of `SetConstGlobalVar`.
    Diagnostics problems;
    /// False if some file could not be parsed. Otherwise the compiler can be asked for the problems that it finds.
    bool is_complete = true;
};

struct DialectSetup {
    Side side;
    Registry& api;                        ///< Gains the container types that the functions' signatures name.
    AngelScript::asIScriptEngine& engine; ///< Has the library and the API registered.
    std::span<const std::string> mutable_namespaces;
};

LoweredModule lower(std::span<const SourceFile> files, const DialectSetup& setup);

/// A message of the compiler, or a declaration in a stack trace, as the user would have spelled it.
std::string in_user_terms(std::string_view text);

} // namespace tutti::as
