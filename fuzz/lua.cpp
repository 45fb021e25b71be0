// Lua's source pass either refuses a text, or writes code that LuaJIT compiles.
#include "source/source_pass.h"
#include "target.h"

#include <algorithm>
#include <memory>

#include <lua.hpp>

namespace tutti::fuzz {
namespace {

/// Valid code may have more locals or upvalues than LuaJIT has room for.
bool is_limit_of_luajit(std::string_view message) {
    constexpr std::string_view kSigns[] = {"has more than", "too many", "too complex", "too long"};
    return std::ranges::any_of(kSigns, [&](std::string_view sign) { return message.find(sign) != message.npos; });
}

void try_lowering(std::string_view source, const lua::SourceOptions& options) {
    std::string code;
    try {
        code = lua::lower(source, options).code;
    } catch (const LoadError& refusal) {
        return require(refusal.diagnostics().front().line > 0, "a refusal has no line");
    }
    const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
    if (luaL_loadbuffer(state.get(), code.data(), code.size(), "=lowered") == 0) return;
    const std::string message = lua_tostring(state.get(), -1);
    require(is_limit_of_luajit(message), message + '\n' + code);
}

} // namespace
} // namespace tutti::fuzz

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const auto effects_of = [](std::string_view) { return tutti::lua::Effects{.changes_self = true}; };
    for (const bool is_module : {false, true})
        tutti::fuzz::try_lowering({data, size},
                                  {.is_module = is_module, .effects_of = effects_of, .lockstep = is_module});
    return 0;
}
