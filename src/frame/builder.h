#pragma once

#include "frame/placement.h"
#include "frame/wave_runner.h"

namespace tutti {

class Blueprints;

/// Turns blueprints into nodes, in two steps: objects and fields, which need no interpreter, and then scripts.
class Builder {
public:
    /// Nodes between the two steps.
    struct Draft {
        const Blueprint* blueprint = nullptr;
        std::vector<Slot> slots; ///< In the blueprint's order.
        Partners partners;

        struct Initial {
            std::size_t node, script;
            Value path, value;
        };
        std::vector<Initial> variables; ///< In order of `node`.
    };

    /// What to make of a reference into the world or the globals that finds nothing. `Forgiven` is like
    /// `Expected`, and any other reference that fails is only logged too.
    enum class Outside : std::uint8_t { Required, Expected, Forgiven, Unknown };

    struct Parts {
        Simulation& simulation;
        Tree& tree;
        Roster& roster;
        Placement& placement;
        ScriptLibrary& scripts;
        WaveRunner& runner;
        Journal& journal;
        Pool& pool;
    };
    Builder(const Parts& parts, std::uint64_t seed) : parts_(parts), seed_(seed) {}

    // A draft for which one of these throws is left for its owner to `discard`.

    /// Makes the objects, and gives them the fields that need no other node. An empty `name` keeps the root's own.
    void construct(Draft& draft, const Blueprint& blueprint, Slot parent, std::string_view name = {});
    /// Resolves references, and sets the remaining fields. Throws LoadError.
    void connect(Draft& draft, Outside outside);
    /// Sets fields and variables of the root, as `create` does. Throws Error.
    void customize(Draft& draft, const Table& values);
    void discard(Draft& draft);

    /// Places the nodes and runs their scripts' files. Returns the nodes in tree order.
    std::vector<NodeId> attach(const Draft& draft, bool is_scene);
    /// Adds the scripts that could not load when their nodes were made, and now can. They have yet to be attached.
    std::vector<ScriptOnNode> add_lost_scripts(Blueprints& blueprints);

    void end_frame() {
        if (!namesakes_made_.empty()) namesakes_made_ = decltype(namesakes_made_)();
    }

private:
    static constexpr std::size_t kNodesWorthAJob = 2048;

    /// Where a file describes a node.
    struct Origin {
        NodeId node;
        std::string file;
        std::size_t entry = 0;
        std::string name;
    };

    std::uint64_t place_of(Slot slot, std::optional<std::uint32_t> namesakes_before);
    void construct_objects(const Draft& draft);
    Value resolve(const Setting& setting, const Value& query, const ValueType& type, Slot slot, Outside outside);
    void customize_variable(Draft& draft, const std::string& path, const Value& value) const;
    /// Returns whether the node now has that one of the spec's scripts.
    bool add_if_lost(Slot slot, const NodeSpec& spec, std::size_t rank, std::vector<ScriptOnNode>& added);

    Parts parts_;
    std::uint64_t seed_;
    std::map<Slot, Origin> incomplete_; ///< The nodes that lack a script. Some may be gone.
    /// How many nodes of one name have been made under one parent in this frame.
    std::unordered_map<std::uint64_t, std::uint32_t> namesakes_made_;
};

} // namespace tutti
