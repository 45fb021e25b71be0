// The baseline: node scripts on a hand-tuned host that uses only the public C API of Lua 5.4, on one thread.
#include "baseline/stack.h"
#include "baseline/state.h"
#include "contender/contender.h"

#include <stdexcept>

namespace tutti::bench::baseline {
namespace {

void must(lua_State* L, int status) {
    if (status != LUA_OK) [[unlikely]]
        throw std::runtime_error(luaL_tolstring(L, -1, nullptr));
}

Node& add_node(const std::string& path) {
    Node& node = world.nodes.emplace_back();
    node.path = &world.by_path.emplace(path, &node).first->first;
    return node;
}

/// A file is compiled once, and then run for each node.
void push_chunk(lua_State* L, const std::string& file) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, file.c_str()) != LUA_TNIL) return;
    lua_pop(L, 1);
    must(L, luaL_loadfile(L, file.c_str()));
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, file.c_str());
}

void attach_script(lua_State* L, Node& node, const std::string& file) {
    push_chunk(L, file);
    must(L, lua_pcall(L, 0, 1, 0));
    if (!lua_istable(L, -1)) throw std::runtime_error(file + " did not return a table");
    if (lua_getfield(L, -1, "tick") == LUA_TFUNCTION)
        node.tick = luaL_ref(L, LUA_REGISTRYINDEX);
    else
        lua_pop(L, 1);
    lua_pushvalue(L, kSelfMeta);
    lua_setmetatable(L, -2);
    node.table = lua_topointer(L, -1);
    node.self = luaL_ref(L, LUA_REGISTRYINDEX);
    world.by_table[node.table] = &node;
}

/// Calls the function on top of the stack with the node's `self`.
inline void invoke(lua_State* L, Node& node) {
    world.running = &node;
    push_self(L, node);
    must(L, lua_pcall(L, 1, 0, 0));
}

void run_init(lua_State* L, Node& node) {
    push_self(L, node);
    if (lua_getfield(L, -1, "init") == LUA_TFUNCTION) invoke(L, node);
    lua_settop(L, kSelfMeta);
}

double sum_of_variables(lua_State* L, const Node& node) {
    double sum = 0;
    push_self(L, node);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const bool exported = lua_type(L, -2) == LUA_TSTRING && *lua_tostring(L, -2) != '_';
        if (exported && lua_type(L, -1) == LUA_TNUMBER) sum += lua_tonumber(L, -1);
    }
    lua_pop(L, 1);
    return sum;
}

class Host final : public Contender {
public:
    explicit Host(const Trial& trial) {
        add_node("node://root");
        add_node("node://root/player");
        for (const Group& group : trial.scene.groups) add_group(group, trial.scene.project + "/");
        for (Node& node : world.nodes) {
            if (node.table) run_init(lua_, node);
            if (node.tick != LUA_NOREF) ticking_.push_back(&node);
        }
        lua_gc(lua_, LUA_GCGEN, 0, 0);
    }

    void step() override {
        lua_State* L = lua_;
        for (Node* node : ticking_) {
            lua_rawgeti(L, LUA_REGISTRYINDEX, node->tick);
            invoke(L, *node);
        }
        ++world.frame;
    }

    Checksums checksums() override {
        Checksums sums;
        for (const auto& [name, members] : groups_) {
            Checksum& sum = sums[name];
            for (const Node* node : members) {
                add_transform(sum, node->position, node->rotation);
                sum.variables += sum_of_variables(lua_, *node);
            }
        }
        return sums;
    }

private:
    void add_group(const Group& group, const std::string& folder) {
        std::vector<Node*>& members = groups_[group.name];
        const std::string script = folder + group.script;
        for (int number = 1; number <= group.count; ++number) {
            const std::string path = "node://root/" + group.name + "_" + std::to_string(number);
            members.push_back(&add_node(path));
            attach_script(lua_, *members.back(), script);
            for (const Part& part : group.parts)
                attach_script(lua_, add_node(path + "/" + part.name), folder + part.script);
        }
    }

    lua_State* lua_ = open_state(); // Ends with the process, as does the allocator's memory.
    std::map<std::string, std::vector<Node*>> groups_;
    std::vector<Node*> ticking_;
};

} // namespace
} // namespace tutti::bench::baseline

int main(int argc, char** argv) { return tutti::bench::run_trial<tutti::bench::baseline::Host>(argc, argv); }
