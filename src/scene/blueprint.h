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
    std::string key;         ///< As the file spells it, with its groups.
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

    // What an editor needs in order to tell who says what.
    std::vector<std::string> script_paths; ///< Of those that did not load too.
    std::vector<Setting> undeclared_references;
    const NodeSpec* base = nullptr; ///< The spec that this one adds to, so each of its lists begins with that one's.
    std::string file;               ///< The one that does the adding.
    bool is_of_one_copy = false;
};

struct Blueprint {
    static constexpr std::uint32_t kNoParent = ~0U;

    struct Entry {
        std::string name;
        const NodeSpec* spec = nullptr; ///< Owned by this blueprint or by one that it nests.
        std::uint32_t parent = kNoParent;
        std::uint16_t namesakes_before = 0; ///< Among its siblings.
        bool is_instance = false;
    };

    /// The entries that a `[[node]]` makes, or one of its copies does.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t copy = 0; ///< From 1; 0 without a `count`.
        bool has_own_parent = false;
    };
    /// One `[[node]]`.
    struct Source {
        int line = 0;
        std::uint32_t parent = kNoParent;
        std::uint32_t count = 0;
        std::uint32_t run_length = 1;
        std::string prefab;
        std::vector<Run> runs;
    };

    std::string file;         ///< Empty for a single node of a type.
    std::vector<Entry> nodes; ///< In file order, which puts the root first and parents before children.
    std::deque<NodeSpec> specs;
    std::vector<Source> sources; ///< In file order.
};

/// Whether what is to be made is a prefab, and not a type.
inline bool names_a_file(std::string_view what) { return what.find_first_of("./\\") != std::string_view::npos; }
/// Throws Error for a name that a path could not spell.
void require_node_name(std::string_view name);

} // namespace tutti
