#pragma once

#include "frame/simulation.h"
#include "lua/code_store.h"
#include "lua/watchdog.h"

namespace tutti::lua {

struct Account;
class LuaLane;
class Reviser;

/// For an error that was raised while `code` loaded.
Diagnostic problem_in(const Code& code, const ScriptError& failure);

[[noreturn]] void refuse_receiver(const TypeInfo& owner, std::string_view member, const Node& node);

/// What the Lua lanes of one world have in common. It changes only while one thread has the world.
class Backend final : public ScriptLanguage {
public:
    template <class Member>
    struct Owned {
        const TypeInfo* owner;
        const Member* member;

        /// Throws Error if the node has no such member, as when a script has taken a method from another.
        Node* receiver(const Tree& tree, Slot slot) const {
            const NodeRecord& node = tree[slot];
            if (node.type != owner && !node.type->is_a(*owner)) refuse_receiver(*owner, member->name, *node.object);
            return node.object;
        }
    };
    struct LoadedScript {
        const Code* code = nullptr;
        Value markers; ///< The paths at which its table holds a type marker.
        Value keys;    ///< A set.
        /// How often this version has been stopped. Any lane adds to it.
        std::shared_ptr<std::atomic<int>> stops = std::make_shared<std::atomic<int>>();
    };

    explicit Backend(Simulation& simulation);
    ~Backend() override;

    void load(Script& script) override;
    std::vector<Script> revise(const FileChanges& changes) override;
    void adopt_sources(const ScriptLanguage& other) override {
        code.adopt_sources(static_cast<const Backend&>(other).code);
    }
    std::vector<std::string> list_scripts() override;
    std::unique_ptr<ScriptLane> make_lane(Lane& lane) override;
    void end_frame() override;
    void add_to(WorldStats& stats) const override;

    /// Makes the lane's interpreter if it has none yet.
    LuaLane& lane(LaneId id);
    /// An interpreter apart from the world, in which a file is run to see whether it loads and what it declares.
    LuaLane& probe();
    /// The next probe starts afresh, without the files that this one has run.
    void drop_probe();

    Simulation& simulation;
    CodeStore code;
    std::vector<LoadedScript> scripts; ///< By Script::index.
    // Every reflected member, so that Lua can name one by a number.
    std::vector<Owned<Field>> fields;
    std::vector<Owned<Method>> methods;
    Value type_descriptions;
    /// Whether the script that is calling into another lane is being careful, which then goes for the callee too.
    std::int32_t careful = 0;
    /// How deep scripts are nested in C++ calls.
    int nesting = 0;
    /// That of the innermost script that is in such a call.
    Account* waiting_account = nullptr;
    Watchdog watchdog;
    /// How often a script has been switched off on all nodes. Any lane adds to it.
    std::atomic<std::size_t> scripts_switched_off{0};
    /// How many tables lanes have lent to each other since they last gave up those that are no longer viewed.
    std::size_t lent_tables = 0;
    /// The uids of the assets whose data some file reads as it loads.
    std::set<std::uint64_t> data_read_at_load;

private:
    static constexpr std::size_t kLentTablesWorthASweep = 1024;

    template <class Visit>
    void for_each_lane(const Visit& visit) const;

    Lane probe_lane_;
    std::unique_ptr<LuaLane> probe_;
    std::unique_ptr<Reviser> reviser_;
    std::size_t kept_tables_ = 0;
};

} // namespace tutti::lua
