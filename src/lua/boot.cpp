#include "lua/boot.h"

#include "core/check.h"
#include "lua/embedded.h"
#include "lua/natives.h"
#include "lua/services.h"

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
    void function(const char* key, lua_CFunction body, LuaLane& upvalue) const {
        lua_pushlightuserdata(state_, &upvalue), lua_pushcclosure(state_, body, 1), assign(key);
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

/// Compiles a module, and leaves its bytecode on the stack.
void compile(lua_State* L, const EmbeddedFile& file) {
    lua_getglobal(L, "string");
    lua_getfield(L, -1, "dump");
    if (luaL_loadbuffer(L, file.text.data(), file.text.size(), fmt::format("=[tutti] {}", file.name).c_str()) != 0)
        broken_invariant(__FILE__, __LINE__, lua_tostring(L, -1));
    lua_pushboolean(L, kChecked ? 0 : 1); // Only those who work on the runtime need its line numbers.
    lua_call(L, 2, 1);
}

/// The runtime's files by name, and each module's bytecode by its name alone. Parsing is most of what starting a lane
/// would cost.
const TextMap<std::string>& runtime_files() {
    static const TextMap<std::string> kFiles = [] {
        const std::unique_ptr<lua_State, void (*)(lua_State*)> compiler(luaL_newstate(), lua_close);
        lua_State* L = compiler.get();
        luaL_openlibs(L);
        TextMap<std::string> files;
        for (const EmbeddedFile& file : embedded_files()) {
            files.emplace(file.name, file.text);
            if (!file.name.ends_with(".lua")) continue;
            compile(L, file);
            files.emplace(file.name.substr(0, file.name.find('.')),
                          std::string(lua_tostring(L, -1), lua_objlen(L, -1)));
            lua_settop(L, 0);
        }
        return files;
    }();
    return kFiles;
}

int read_runtime_file(lua_State* L) {
    const std::string& bytes = runtime_files().at(lua_tostring(L, 1));
    lua_pushlstring(L, bytes.data(), bytes.size());
    return 1;
}

void push_host(lua_State* L, LuaLane& lane) {
    const TableWriter host(L);
    host.pointer("port", static_cast<Port*>(&lane));
    host.pointer("natives", &kNatives);
    host.pointer("state", &lane.lane.state);
    host.pointer("world", &lane.simulation.roster.state());
    host.number("lane", lane.lane.id);
    host.flag("is_probe", lane.role == LuaLane::Role::Probe);
    host.flag("checked", kChecked);
    host.text("world_kind", std::array{"game", "editor", "play"}[static_cast<std::size_t>(lane.simulation.kind())]);
    host.flag("lockstep", lane.simulation.project.settings.lockstep);

    std::random_device entropy;
    host.text("secret", fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy()));

    host.names("kinds", static_cast<std::size_t>(Kind::Table) + 1, [](auto index) { return name_of(Kind(index)); });
    host.names("phases", kPhaseCount, [](auto index) { return name_of(Phase(index)); });
    host.names("operations", kOperationNames.size(), [](auto index) { return kOperationNames[index]; });
    host.names("services", services().size(), [](auto index) { return services()[index].name; });

    lua_pushcfunction(L, read_runtime_file);
    host.assign("read");

    host.function("serve_scripted", serve_scripted, lane);
    host.function("report_task_error", report_task_error, lane);
    host.function("attend", attend, lane);
    host.function("stop", stop, lane);
    host.function("call_apart", call_apart, lane);
}

} // namespace

void boot(lua_State* L, LuaLane& lane) {
    luaL_openlibs(L);
    const std::string& main = runtime_files().at("main");
    const bool is_loaded = luaL_loadbuffer(L, main.data(), main.size(), "=[tutti] main") == 0;
    if (is_loaded) push_host(L, lane);
    if (!is_loaded || lua_pcall(L, 1, LUA_MULTRET, 0) != 0) broken_invariant(__FILE__, __LINE__, lua_tostring(L, -1));
}

} // namespace tutti::lua
