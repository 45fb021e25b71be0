// A scene or prefab with its names resolved, its values checked and its nested prefabs spelled out, ready to be
// built any number of times.
#pragma once

#include "reflect/script.h"

#include <deque>

namespace tutti {

/// A value that a file gives.
struct Setting {
    Value value; ///< A node reference is still its query here.
    std::string file;
    int line = 0;
    std::uint32_t depth = 0; ///< How far the node lies below the root of that file.
};

struct FieldSetting : Setting {
    const Field* field = nullptr;
};

struct VariableSetting : Setting {
    std::size_t script = 0; ///< Its place among the node's scripts.
    const Variable* variable = nullptr;
};

/// All that the nodes of one `[[node]]` have in common. Of two settings of one thing, the later wins.
struct NodeSpec {
    const TypeInfo* type = nullptr;
    std::vector<const Script*> scripts; ///< Those that loaded.
    bool lost_script = false;
    bool enabled = true;
    std::vector<std::string> tags;
    std::vector<FieldSetting> fields;
    std::vector<VariableSetting> variables;
    std::vector<Setting> interacts_with;
};

struct Blueprint {
    static constexpr std::uint32_t kNoParent = ~0U;
    static constexpr std::size_t kMostNodes = 4'000'000;

    struct Entry {
        std::string name;
        const NodeSpec* spec = nullptr; ///< Owned by this blueprint or by one that it nests.
        std::uint32_t parent = kNoParent;
        std::uint16_t namesakes_before = 0; ///< Among its siblings.
        bool is_instance = false;
    };

    std::string file;         ///< Empty for a single node of a type.
    std::vector<Entry> nodes; ///< In file order, which puts the root first and parents before children.
    std::deque<NodeSpec> specs;
};

/// Throws Error for a name that a path could not spell.
void require_node_name(std::string_view name);

} // namespace tutti
