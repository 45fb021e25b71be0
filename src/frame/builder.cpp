#include "frame/builder.h"

#include "core/suggest.h"
#include "scene/blueprints.h"
#include "scene/query.h"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

namespace tutti {
namespace {

bool is_plain(const FieldSetting& setting) { return setting.field->address && setting.field->type.kind != Kind::Node; }

template <class Action>
void at_line_of(const Setting& setting, const Action& action) {
    try {
        action();
    } catch (const LoadError&) {
        throw;
    } catch (const std::exception& failure) {
        throw LoadError({{setting.file, setting.line, failure.what()}});
    }
}

/// All but the type of a node that is referred to was checked when the file was read.
Value checked(const Variable& variable, Value value, const Tree& tree) {
    if (!conform(value, variable.type, tree) && variable.type.kind == Kind::Node)
        throw Error(describe_mismatch(variable.path, variable.type, value, tree));
    return value;
}

std::vector<std::string> names_below(const Tree& tree, Slot top) {
    constexpr std::size_t kMostSuggested = 2000;
    std::vector<std::string> names;
    for (Slot slot = top; slot && names.size() < kMostSuggested; slot = tree.next_below(top, slot))
        names.push_back(tree.name(slot));
    return names;
}

} // namespace

void Builder::construct(Draft& draft, const Blueprint& blueprint, Slot parent, std::string_view name) {
    Tree& tree = parts_.tree;
    draft.blueprint = &blueprint;
    draft.slots.reserve(blueprint.nodes.size());
    tree.reserve(blueprint.nodes.size());
    parts_.roster.reserve(blueprint.nodes.size());
    for (const Blueprint::Entry& entry : blueprint.nodes) {
        const bool is_root = draft.slots.empty();
        const Slot above = is_root ? parent : draft.slots[entry.parent];
        const Slot slot = tree.add(*entry.spec->type, is_root && !name.empty() ? name : entry.name, above);
        draft.slots.push_back(slot);
        tree[slot].is_instance = entry.is_instance;
        tree[slot].enabled = entry.spec->enabled;
        parts_.roster.add_node(slot, *entry.spec->type);
        parts_.roster[slot].active = entry.spec->enabled && (!above || parts_.roster[above].active);
        parts_.roster[slot].place = place_of(slot, is_root ? std::nullopt : std::optional(entry.namesakes_before));
    }
    construct_objects(draft);
}

/// Nothing that an unrelated node could change goes into this. The frame does, or each bullet of a gun that fires one
/// at a time would draw the same numbers.
std::uint64_t Builder::place_of(Slot slot, std::optional<std::uint32_t> namesakes_before) {
    const Tree& tree = parts_.tree;
    const Slot parent = tree[slot].parent;
    const std::uint64_t place = mix(parent ? parts_.roster[parent].place : seed_, stable_hash(tree.name(slot)));
    const auto frame = static_cast<std::uint64_t>(parts_.roster.state().time.frame);
    return mix(mix(place, frame), namesakes_before ? *namesakes_before : namesakes_made_[place]++);
}

void Builder::construct_objects(const Draft& draft) {
    std::mutex mutex;
    std::map<std::size_t, std::exception_ptr> failures;
    const auto construct_range = [&](std::size_t first, std::size_t end) {
        try {
            for (std::size_t index = first; index < end; ++index) {
                Node& node = parts_.tree.construct(draft.slots[index]);
                node.simulation_ = &parts_.simulation;
                for (const FieldSetting& setting : draft.blueprint->nodes[index].spec->fields)
                    if (is_plain(setting))
                        at_line_of(setting, [&] { set_field(*setting.field, &node, setting.value, parts_.tree); });
            }
        } catch (...) {
            const std::lock_guard lock(mutex);
            failures[first] = std::current_exception();
        }
    };
    if (parts_.runner.is_running())
        construct_range(0, draft.slots.size());
    else
        parts_.pool.for_each_range(draft.slots.size(), kNodesWorthAJob, construct_range);
    if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

void Builder::connect(Draft& draft, Outside outside) {
    std::map<std::pair<std::string, int>, std::string> problems; // One a line, however many nodes it makes.
    const auto attempt = [&](const Setting& setting, const auto& action) {
        if (!problems.empty() && problems.contains({setting.file, setting.line})) return;
        try {
            action();
        } catch (const std::exception& failure) {
            problems[{setting.file, setting.line}] = failure.what();
        }
    };

    for (std::size_t index = 0; index < draft.slots.size(); ++index) {
        const NodeSpec& spec = *draft.blueprint->nodes[index].spec;
        const Slot slot = draft.slots[index];
        const auto value_of = [&](const Setting& setting, const ValueType& type) {
            return resolve(setting, setting.value, type, slot, outside);
        };
        for (const FieldSetting& setting : spec.fields)
            if (!is_plain(setting))
                attempt(setting, [&] {
                    set_field(*setting.field, parts_.tree[slot].object, value_of(setting, setting.field->type),
                              parts_.tree);
                });
        for (const VariableSetting& setting : spec.variables)
            attempt(setting, [&] {
                const Variable& variable = *setting.variable;
                Value value = checked(variable, value_of(setting, variable.type), parts_.tree);
                draft.variables.push_back({index, setting.script, variable.path, std::move(value)});
            });
        for (const Setting& setting : spec.interacts_with)
            attempt(setting, [&] {
                if (const Value partner = value_of(setting, {Kind::Node}); !partner.is_nil())
                    draft.partners.emplace_back(parts_.tree.id(slot), partner.as<NodeId>());
            });
    }

    Diagnostics errors;
    for (const auto& [place, message] : problems) errors.push_back({place.first, place.second, message});
    if (!errors.empty() && outside != Outside::Forgiven) throw LoadError(std::move(errors));
    for (const Diagnostic& problem : errors) parts_.journal.report(problem);
}

Value Builder::resolve(const Setting& setting, const Value& query, const ValueType& type, Slot slot, Outside outside) {
    if (type.kind != Kind::Node || query.is_nil()) return query;
    if (type.array) {
        Table found;
        for (const Value& item : query.table().items)
            found.items.push_back(resolve(setting, item, {Kind::Node}, slot, outside));
        return found;
    }

    const Tree& tree = parts_.tree;
    Slot file_root = slot;
    for (std::uint32_t level = 0; level < setting.depth; ++level) file_root = tree[file_root].parent;
    const auto& text = query.as<std::string>();
    const Query parsed = Query::parse(text);
    if (const Slot found = find_first(tree, slot, parsed, file_root)) return tree.id(found);

    const bool leaves_file = parsed.origin == Query::Origin::World || parsed.origin == Query::Origin::Global;
    if (leaves_file && (outside == Outside::Expected || outside == Outside::Forgiven))
        parts_.journal.report({setting.file, setting.line,
                               fmt::format("no node matches \"{}\", so the reference is unset", text),
                               Severity::Warning});
    if (leaves_file && outside != Outside::Required) return {};

    const bool is_relative = parsed.origin == Query::Origin::Asker;
    if (is_relative && find_first(tree, file_root, parsed))
        throw Error(fmt::format("no node matches \"{}\" below this one; did you mean \"node://root/{}\"?", text, text));
    const Slot top = find_first(tree, slot, {parsed.origin, {}}, file_root);
    throw Error(fmt::format("no node matches \"{}\"{}", text,
                            did_you_mean(text.substr(text.rfind('/') + 1), names_below(tree, top))));
}

void Builder::customize(Draft& draft, const Table& values) {
    const Slot root = draft.slots.front();
    if (!values.items.empty()) throw Error("the values of create go by name, as in { position = ... }");
    for (const auto& [key, value] : values.entries) {
        if (key.kind() != Kind::String) throw Error("the values of create go by name, as in { position = ... }");
        const auto& name = key.as<std::string>();
        if (const Field* field = parts_.tree[root].type->find_field(name))
            set_field(*field, parts_.tree[root].object, value, parts_.tree);
        else if (name != "name")
            customize_variable(draft, name, value);
    }
}

void Builder::customize_variable(Draft& draft, const std::string& path, const Value& value) const {
    const NodeSpec& spec = *draft.blueprint->nodes.front().spec;
    const auto assign = [&](std::size_t script) {
        const auto after_root = std::ranges::find_if(draft.variables, [](auto& initial) { return initial.node > 0; });
        draft.variables.insert(after_root, {0, script, path, value});
    };
    for (std::size_t script = 0; script < spec.scripts.size(); ++script) {
        const auto& variables = spec.scripts[script]->schema.variables;
        const auto is_member = [&](const Variable& variable) {
            return variable.path.starts_with(path) && variable.path[path.size()] == '/';
        };
        if (value.kind() == Kind::Table && std::ranges::any_of(variables, is_member)) {
            for (const auto& [key, member] : value.table().entries)
                customize_variable(draft, path + "/" + key.as<std::string>(), member);
            return;
        }
        const auto& keys = spec.scripts[script]->keys;
        const auto variable = std::ranges::find(variables, path, &Variable::path);
        if (variable != variables.end() && variable->type.accepts && value.kind() == Kind::String)
            throw Error(fmt::format("{} takes {}; only a scene file gives a reference as text", path,
                                    to_string(variable->type)));
        if (variable != variables.end() || std::ranges::count(keys, path, &std::pair<std::string, int>::first) > 0)
            return assign(script);
    }
    if (path.starts_with('_') && !spec.scripts.empty()) return assign(0);
    if (spec.lost_script) return;

    std::vector<std::string> names = field_names(*spec.type);
    for (const Script* script : spec.scripts)
        for (const Variable& variable : script->schema.variables) names.push_back(variable.path);
    throw Error(fmt::format("{} has no field or variable \"{}\"{}", parts_.tree.name(draft.slots.front()), path,
                            did_you_mean(path, names)));
}

void Builder::discard(Draft& draft) {
    for (; !draft.slots.empty(); draft.slots.pop_back()) {
        parts_.roster.erase(draft.slots.back());
        parts_.tree.erase(draft.slots.back());
    }
}

std::vector<NodeId> Builder::attach(const Draft& draft, bool is_scene) {
    parts_.placement.place(*draft.blueprint, draft.slots, draft.partners, is_scene);

    Wave wave;
    const bool uses_pool = !parts_.runner.is_running() && draft.slots.size() > 1;
    auto initial = draft.variables.begin();
    for (std::size_t index = 0; index < draft.slots.size(); ++index) {
        const NodeSpec& spec = *draft.blueprint->nodes[index].spec;
        const Slot slot = draft.slots[index];
        Lane& lane = parts_.roster.lane_of(slot);
        if (spec.lost_script)
            incomplete_[slot] = {parts_.tree.id(slot), draft.blueprint->file, index,
                                 draft.blueprint->nodes[index].name};
        const auto end = std::find_if(initial, draft.variables.end(), [&](auto& next) { return next.node != index; });
        for (std::uint32_t rank = 0; rank < spec.scripts.size(); ++rank) {
            const Script& script = *spec.scripts[rank];
            parts_.scripts.check_against(script, *spec.type);
            const InstanceId id = parts_.roster.add_script(slot, script);
            Values values;
            for (const Draft::Initial& variable : std::span(initial, end))
                if (variable.script == rank) values.insert(values.end(), {variable.path, variable.value});
            lane.give_initial_values(id, std::move(values));
            const Batch pattern{.key = {.job = lane.id, .rank = rank, .code = script.index, .lane = lane.id},
                                .kind = Calls::Kind::Attach,
                                .script = &script,
                                .entries{}};
            if (uses_pool)
                wave.batch_like(pattern).append(id);
            else
                parts_.runner.run_one(pattern, id);
        }
        initial = end;
    }
    if (uses_pool) parts_.runner.run(wave);

    for (const Slot slot : draft.slots) parts_.roster.gather_phases(slot);
    return parts_.tree.subtree(draft.slots.front());
}

std::vector<ScriptOnNode> Builder::add_lost_scripts(Blueprints& blueprints) {
    std::vector<ScriptOnNode> added;
    std::erase_if(incomplete_, [&](const auto& place) {
        const Origin& origin = place.second;
        if (!parts_.tree.contains(origin.node)) return true;
        bool is_settled = true;
        const bool has_loaded = parts_.journal.attempt_file(origin.file, [&] {
            const auto& entries = blueprints.of_file(origin.file).nodes;
            // A file that stopped loading is read from disk again, and may be another by now.
            if (origin.entry >= entries.size() || entries[origin.entry].name != origin.name) return;
            const NodeSpec& spec = *entries[origin.entry].spec;
            is_settled = !spec.lost_script;
            for (std::size_t rank = 0; rank < spec.scripts.size(); ++rank)
                is_settled &= add_if_lost(place.first, spec, rank, added);
        });
        return has_loaded && is_settled;
    });
    return added;
}

bool Builder::add_if_lost(Slot slot, const NodeSpec& spec, std::size_t rank, std::vector<ScriptOnNode>& added) {
    const Script& script = *spec.scripts[rank];
    Lane& lane = parts_.roster.lane_of(slot);
    auto lacking = std::ranges::count(std::span(spec.scripts).first(rank + 1), &script);
    parts_.roster.for_each_script(slot, [&](InstanceId id) { lacking -= lane.instances[id].script == script.index; });
    if (lacking <= 0) return true;
    if (script.needs_first_lane && lane.id != 0) return parts_.journal.report(cannot_move_nodes_of(script)), false;

    Values values;
    for (const VariableSetting& setting : spec.variables)
        if (setting.script == rank)
            at_line_of(setting, [&] {
                const Variable& variable = *setting.variable;
                Value value = resolve(setting, setting.value, variable.type, slot, Outside::Expected);
                values.insert(values.end(), {variable.path, checked(variable, std::move(value), parts_.tree)});
            });
    const InstanceId id = parts_.roster.add_script(slot, script);
    lane.give_initial_values(id, std::move(values));
    added.push_back({slot, id});
    return true;
}

} // namespace tutti
