#include "source/changes.h"

#include "source/library.h"
#include "source/placeholders.h"

#include <set>

namespace tutti::lua::source {
namespace {

class Graph {
public:
    void connect(Cell from, Cell to) {
        if (const std::size_t needed = std::max(from, to) + 1; next_.size() < needed) next_.resize(needed);
        next_[from].push_back(to);
    }

    std::vector<bool> reachable_from(std::vector<Cell> pending, std::size_t cell_count) const {
        std::vector<bool> reached(cell_count);
        while (!pending.empty()) {
            const Cell cell = pending.back();
            pending.pop_back();
            if (reached[cell]) continue;
            reached[cell] = true;
            if (cell < next_.size()) pending.insert(pending.end(), next_[cell].begin(), next_[cell].end());
        }
        return reached;
    }

private:
    std::vector<std::vector<Cell>> next_;
};

/// A method of every node that only queues something, and so changes no node before it returns.
bool only_queues(const CallSite& site) {
    return site.functions.empty() && is_one_of(site.method, "post emit listen connect disconnect setParent "
                                                            "addDependsOn removeDependsOn interactsWith");
}

/// Methods of every node that, called on `self`, change no other node before they return.
bool is_harmless_on_self(std::string_view method) {
    return is_one_of(method, "after every tag lookAt addForce addImpulse sleep wake");
}

class ChangeFinder {
public:
    ChangeFinder(const Chunk& chunk, const Calls& calls, const Moves& moves, const Aliases& aliases,
                 const SourceOptions& options)
        : chunk_(chunk), calls_(calls), moves_(moves), aliases_(aliases), options_(options),
          cell_count_(2 * aliases.size()) {}

    Changes run() && {
        for (const CallSite& site : calls_.sites())
            if (const auto module = required_module(*site.expr); module && may_change_nodes(*module))
                inherits_changes_ = true;
        find_nodes();
        find_writes();
        for (const CallSite& site : calls_.sites()) judge(site);
        find_claims();
        return std::move(changes_);
    }

private:
    using Group = Aliases::Group;

    bool may_be_node(const Expr* expr) const { return expr && changes_.may_be_node[expr->id]; }
    Group group_of(const Access& access) const { return aliases_.group_of(access.object->id); }

    /// The cell for all that is inside the table in `cell`.
    Cell contents(Cell cell) const { return aliases_.size() + aliases_.group_of(cell); }

    /// The cell for the field that is accessed.
    Cell slot(const Access& access) {
        const Group group = group_of(access);
        const auto [found, is_new] = slots_.try_emplace({group, aliases_.slot_of(group, canonical_field(access.key))});
        if (is_new) found->second = cell_count_++;
        return found->second;
    }

    const std::optional<Effects>& effects_of(std::string_view module) {
        const auto [found, is_new] = module_effects_.try_emplace(module);
        if (is_new && options_.effects_of) found->second = options_.effects_of(module);
        return found->second;
    }

    bool may_change_nodes(std::string_view module) {
        const std::optional<Effects>& effects = effects_of(module);
        return !effects || effects->changes_nodes;
    }

    /// Nodes do not exist when a module loads, so one without state has none in its tables.
    bool is_in_constant_module(const Expr& expr) {
        const auto module = module_of(expr);
        if (!module) return false;
        const std::optional<Effects>& effects = effects_of(*module);
        return effects && !effects->keeps_state && !effects->per_lane;
    }

    void find_nodes() {
        Graph graph;
        std::vector<Cell> sources = moves_.unknowns;
        std::set<std::pair<Group, std::string_view>> filled;
        for (const Move& copy : moves_.copies) graph.connect(copy.from, copy.to);
        for (const Access& store : moves_.stores) {
            graph.connect(store.value, slot(store));
            filled.emplace(group_of(store), store.key);
            if (!is_named_self(*store.object)) filled.emplace(group_of(store), "");
        }
        for (const Access* store : find_placeholders(chunk_, moves_, aliases_)) sources.push_back(slot(*store));
        for (const Access& load : moves_.loads) {
            if (is_vector_field(load.key)) continue;
            graph.connect(slot(load), load.value);
            graph.connect(load.object->id, load.value);
            // What the file never fills in is reflected, or is set from outside.
            if (!filled.contains({group_of(load), load.key}) && !is_in_constant_module(*load.object))
                sources.push_back(load.value);
        }
        for (const CallSite& site : calls_.sites())
            if (!site.functions.empty() && site.receiver) graph.connect(site.receiver->id, site.expr->id);
        changes_.may_be_node = graph.reachable_from(std::move(sources), cell_count_);
    }

    void add_sink(Cell cell) { sinks_.insert(sinks_.end(), {cell, contents(cell)}); }

    void find_writes() {
        for (const auto* writes : {&moves_.stores, &moves_.reshuffles}) {
            for (const Access& write : *writes) {
                if (!write.site || !may_be_node(write.object)) continue;
                changes_.changes_nodes = true;
                written_.insert(canonical_field(write.key));
                if (writes == &moves_.stores) add_sink(write.value);
            }
        }
    }

    bool is_unseen(const CallSite& site) const {
        if (!site.library.empty() || site.is_read_only_method()) return false;
        if (site.module) return true;
        if (only_queues(site) || is_one_of(site.method, "create remove enabled")) return false;
        return may_be_node(site.receiver) || (site.functions.empty() && !is_harmless_on_self(site.method));
    }

    CallEffect effect_of(const CallSite& site) {
        if (site.module) return may_change_nodes(*site.module) ? CallEffect::ChangesAnything : CallEffect::None;
        if (!site.library.empty() || site.is_read_only_method()) return CallEffect::None;
        const bool is_own = !site.functions.empty() && !may_be_node(site.receiver);
        if (is_own || only_queues(site)) return CallEffect::None;
        if (is_one_of(site.method, "create remove enabled")) return CallEffect::ChangesTree;
        if (may_be_node(site.receiver)) return CallEffect::ChangesReceiver;
        if (is_harmless_on_self(site.method)) return CallEffect::None;
        // Another method of `self` is reflected, or inherited from a module.
        const bool may_change = site.callee || site.method == "call" || inherits_changes_;
        return may_change ? CallEffect::ChangesAnything : CallEffect::None;
    }

    void judge(const CallSite& site) {
        const CallEffect effect = effect_of(site);
        changes_.call_effects[site.expr] = effect;
        if (is_unseen(site)) changes_.unseen_calls.insert(site.expr);
        if (effect == CallEffect::None) return;
        changes_.changes_nodes = true;
        if (effect == CallEffect::ChangesTree && (site.method != "enabled" || !may_be_node(site.receiver))) return;

        if (is_one_of(site.method, "enabled tag lookAt"))
            written_.insert(site.method == "lookAt" ? "rotation" : site.method);
        for (const Expr* argument : site.arguments)
            if (argument != site.receiver && !is_named_self(*argument)) add_sink(argument->id);
    }

    /// By cell: whether its value can end up in a change.
    std::vector<bool> find_sources_of_changes() {
        Graph depends_on;
        for (const Move& copy : moves_.copies) depends_on.connect(copy.to, copy.from);
        for (const Move& derivation : moves_.derivations) {
            depends_on.connect(derivation.to, derivation.from);
            depends_on.connect(derivation.to, contents(derivation.from));
        }
        for (const Access& store : moves_.stores) {
            depends_on.connect(slot(store), store.value);
            depends_on.connect(contents(store.object->id), store.value);
            depends_on.connect(contents(store.object->id), contents(store.value));
            // Such a field takes a copy, components and all.
            if (is_vector_field(store.key)) depends_on.connect(slot(store), contents(store.value));
        }
        for (const Access& load : moves_.loads) {
            depends_on.connect(load.value, slot(load));
            depends_on.connect(load.value, load.object->id);
        }
        return depends_on.reachable_from(sinks_, cell_count_);
    }

    bool is_written(std::string_view key) const {
        return key.empty() ? !written_.empty() : written_.contains("") || written_.contains(canonical_field(key));
    }

    void find_claims() {
        const std::vector<bool> leads_to_change = find_sources_of_changes();
        for (const auto* reads : {&moves_.loads, &moves_.inspections}) {
            for (const Access& read : *reads) {
                if (may_be_node(read.object) && (is_written(read.key) || leads_to_change[read.value]))
                    changes_.claimed.insert(read.object);
            }
        }
        for (const Expr* call : changes_.unseen_calls)
            if (leads_to_change[call->id]) changes_.careful_calls.insert(call);
    }

    const Chunk& chunk_;
    const Calls& calls_;
    const Moves& moves_;
    const Aliases& aliases_;
    const SourceOptions& options_;
    std::size_t cell_count_;
    std::map<std::pair<Group, std::string_view>, Cell> slots_;
    std::unordered_map<std::string_view, std::optional<Effects>> module_effects_;
    bool inherits_changes_ = false;
    std::vector<Cell> sinks_;
    std::unordered_set<std::string_view> written_; ///< On other nodes. The empty name is a computed key.
    Changes changes_;
};

} // namespace

Changes find_changes(const Chunk& chunk, const Calls& calls, const Moves& moves, const Aliases& aliases,
                     const SourceOptions& options) {
    return ChangeFinder(chunk, calls, moves, aliases, options).run();
}

} // namespace tutti::lua::source
