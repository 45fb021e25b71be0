#include "lua/boot.h"

#include "core/check.h"
#include "lua/embedded.h"
#include "lua/natives.h"
#include "lua/services.h"
#include "lua/stack_trace.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <lua.hpp>

namespace tutti::lua {
namespace {

/// Fills in the table on top of the stack.
class TableWriter {
public:
    explicit TableWriter(lua_State* L) : state_(L) { lua_newtable(L); }

    void pointer(const char* key, const void* address) const {
        number(key, static_cast<double>(reinterpret_cast<std::uintptr_t>(address)));
    }
    void number(const char* key, double value) const { lua_pushnumber(state_, value), assign(key); }
    void flag(const char* key, bool value) const { lua_pushboolean(state_, value ? 1 : 0), assign(key); }
    void text(const char* key, std::string_view value) const {
        lua_pushlstring(state_, value.data(), value.size()), assign(key);
    }
    /// A table from each name to its place among them, from 0.
    template <class NameOf>
    void names(const char* key, std::size_t count, const NameOf& name_of) const {
        const TableWriter table(state_);
        for (std::size_t index = 0; index < count; ++index)
            table.number(std::string(name_of(index)).c_str(), static_cast<double>(index));
        assign(key);
    }
    void assign(const char* key) const { lua_setfield(state_, -2, key); }

private:
    lua_State* state_;
};

void push_host(lua_State* L, LuaLane& lane) {
    const TableWriter host(L);
    host.pointer("port", static_cast<Port*>(&lane));
    host.pointer("natives", &kNatives);
    host.pointer("state", &lane.lane.state);
    host.pointer("world", &lane.simulation.roster.state());
    host.number("lane", lane.lane.id);
    host.flag("checked", kChecked);
    host.flag("lockstep", lane.simulation.project.settings.lockstep);
    host.text("chunk_prefix", kRuntimeChunk);

    std::random_device entropy;
    host.text("secret", fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy()));

    host.names("kinds", static_cast<std::size_t>(Kind::Table) + 1, [](auto index) { return name_of(Kind(index)); });
    host.names("phases", kPhaseCount, [](auto index) { return name_of(Phase(index)); });
    host.names("operations", kOperationNames.size(), [](auto index) { return kOperationNames[index]; });
    host.names("services", services().size(), [](auto index) { return services()[index].name; });

    const TableWriter files(L);
    for (const EmbeddedFile& file : embedded_files()) files.text(std::string(file.name).c_str(), file.text);
    host.assign("files");

    lua_pushlightuserdata(L, &lane);
    lua_pushcclosure(L, serve_scripted, 1);
    host.assign("serve_scripted");
}

} // namespace

void boot(lua_State* L, LuaLane& lane) {
    luaL_openlibs(L);
    const auto main = std::ranges::find(embedded_files(), "main.lua", &EmbeddedFile::name);
    const std::string name = fmt::format("={}main", kRuntimeChunk);
    const bool is_loaded = luaL_loadbuffer(L, main->text.data(), main->text.size(), name.c_str()) == 0;
    if (is_loaded) push_host(L, lane);
    if (!is_loaded || lua_pcall(L, 1, LUA_MULTRET, 0) != 0) broken_invariant(__FILE__, __LINE__, lua_tostring(L, -1));
}

} // namespace tutti::lua
