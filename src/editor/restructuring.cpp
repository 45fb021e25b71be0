#include "editor/restructuring.h"

#include "core/project_files.h"

#include <tutti/workspace.h>

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

namespace tutti {
namespace {

std::span<const Value> queries_of(const Outline::Statement& statement) {
    const Value& value = statement.value;
    return value.kind() == Kind::Table ? std::span(value.table().items) : std::span(&value, 1);
}

} // namespace

Restructuring::Restructuring(SceneText& text, Outline& outline) : text_(text), outline_(outline), tree_(outline.tree) {
    for (Slot node = 1; node < tree_.extent(); ++node)
        for (const Outline::Statement& statement : outline.origin(node).settings->statements) {
            if (!statement.is_reference || statement.layer == Layer::Prefab) continue;
            Link& link = links_.emplace_back(Link{node, &statement});
            for (const Value& query : queries_of(statement))
                link.targets.push_back(resolve(tree_, node, statement, query));
        }
}

std::size_t Restructuring::add(Slot parent, std::string_view what, std::string name) {
    const bool is_prefab = names_a_file(what);
    const std::string made = is_prefab ? ProjectFiles::normalize(what) : std::string(what);
    if (name.empty()) {
        const std::string stem = std::filesystem::path(made).stem().string();
        name = stem;
        for (int number = 2; has_child(parent, name); ++number) name = fmt::format("{}_{}", stem, number);
    }
    require_free_name(parent, name);

    const std::size_t table = text_.append();
    text_.set(table, {"name"}, name);
    if (made != "Node") text_.set(table, {is_prefab ? "prefab" : "type"}, made);
    set_parent(table, {"parent"}, parent);
    tree_.add(*tree_[parent].type, name, parent); // Its name may get in the way of a query; its type is of no account.
    follow_with_references();
    return table;
}

void Restructuring::remove(Slot node) {
    require_own(node, "removed");
    const Outline::Origin& origin = outline_.origin(node);
    std::vector<std::size_t> kept;
    for (std::size_t table = 0; table < outline_.tables.size(); ++table) {
        const Blueprint::Source& source = outline_.tables[table];
        const bool goes = (table == origin.table && !origin.run.copy) || tree_.is_within(source.parent + 1, node);
        if (!goes) kept.push_back(table);
        for (const Blueprint::Run& run : source.runs) {
            const bool is_below = tree_.is_within(run.first + 1, node);
            if (is_below && !goes) set_own(run.first + 1, "removed", true);
            if (goes && !is_below)
                throw Refusal(fmt::format("{} is a copy of a node below {}, and would go with it; remove it first",
                                          tree_.path(run.first + 1), tree_.path(node)));
        }
    }
    const std::vector<NodeId> below = tree_.subtree(node);
    std::for_each(below.rbegin(), below.rend(), [&](NodeId gone) { tree_.erase(gone.slot); });
    follow_with_references();
    text_.select(kept);
}

void Restructuring::rename(Slot node, const std::string& name) {
    if (tree_.name(node) == name) return;
    if (node != tree_.world_root) require_own(node, "renamed");
    require_free_name(tree_[node].parent, name);
    set_own(node, "name", name);
    tree_.rename(node, name);
    follow_with_children(node);
    follow_with_references();
}

void Restructuring::move(Slot node, Slot parent) {
    require_own(node, "moved");
    if (tree_[node].parent == parent) return;
    if (tree_.is_within(parent, node))
        throw Error(fmt::format("{} cannot be moved below itself or its own descendant", tree_.path(node)));
    require_free_name(parent, tree_.name(node));
    const Outline::Origin& origin = outline_.origin(node);
    tree_.move(node, parent);

    // Siblings come in the order of the file, and that decides which of two namesakes a query finds.
    const std::vector<std::size_t> order = order_after_move(node, parent);
    for (const std::size_t table : std::span(order).subspan(1))
        for (const Blueprint::Run& run : outline_.tables[table].runs)
            tree_.move(run.first + 1, tree_[run.first + 1].parent);

    set_parent(origin.table, outline_.keys_of(node, origin.own_layer(), {"parent"}), parent);
    follow_with_children(node);
    follow_with_references();
    text_.select(order);
}

void Restructuring::set_scripts(Slot node, const std::vector<std::string>& scripts) {
    const Outline::Origin& origin = outline_.origin(node);
    auto wanted = scripts.begin();
    for (const auto& [layer, script] : origin.settings->scripts)
        if (layer < origin.own_layer() && (wanted == scripts.end() || *wanted++ != script))
            throw Refusal(fmt::format("{} has {} from {}, so that stays where it is", tree_.path(node), script,
                                      layer == Layer::Prefab ? "its prefab" : "the table of all its copies"));
    if (wanted == scripts.end())
        return text_.erase(origin.table, outline_.keys_of(node, origin.own_layer(), {"scripts"}));
    set_own(node, "scripts", Table{.items{wanted, scripts.end()}});
}

void Restructuring::require_own(Slot node, std::string_view done) const {
    const Outline::Origin& origin = outline_.origin(node);
    if (node == tree_.world_root) throw Refusal(fmt::format("the root cannot be {}", done));
    if (node != origin.top())
        throw Refusal(fmt::format("{} is part of {}, and can be {} only there", tree_.path(node),
                                  outline_.tables[origin.table].prefab, done));
}

bool Restructuring::has_child(Slot parent, std::string_view name) const {
    Slot slot = tree_.named(name).first;
    while (slot && tree_[slot].parent != parent) slot = tree_[slot].next_namesake;
    return slot != 0;
}

void Restructuring::require_free_name(Slot parent, std::string_view name) const {
    require_node_name(name);
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; }))
        throw Error("a name has no control characters");
    if (has_child(parent, name)) throw Refusal(fmt::format("{} has a child \"{}\" already", tree_.path(parent), name));
}

void Restructuring::set_own(Slot node, const std::string& key, const Value& value) {
    const Outline::Origin& origin = outline_.origin(node);
    text_.set(origin.table, outline_.keys_of(node, origin.own_layer(), {key}), value);
}

void Restructuring::set_parent(std::size_t table, const Keys& keys, Slot parent) {
    const bool is_default = parent == tree_.world_root && keys.size() == 1;
    if (is_default) return text_.erase(table, keys);
    text_.set(table, keys, outline_.path_between(tree_.world_root, parent));
}

void Restructuring::follow_with_children(Slot top) {
    if (top == tree_.world_root) return; // Paths start below it.
    for (std::size_t table = 0; table < outline_.tables.size(); ++table) {
        const Blueprint::Source& source = outline_.tables[table];
        if (tree_.is_within(source.parent + 1, top)) set_parent(table, {"parent"}, source.parent + 1);
        for (const Blueprint::Run& run : source.runs)
            if (const Slot parent = tree_[run.first + 1].parent; run.has_own_parent && tree_.is_within(parent, top))
                set_parent(table, outline_.keys_of(run.first + 1, Layer::Copy, {"parent"}), parent);
    }
}

void Restructuring::follow_with_references() {
    std::map<const Outline::Statement*, Value> agreed; // The copies of a table share its statements.
    for (const Link& link : links_) {
        if (is_gone(link.owner)) continue;
        const Outline::Statement& statement = *link.statement;
        const Value queries = queries_for(link);
        const auto [known, is_new] = agreed.try_emplace(&statement, queries);
        if (known->second != queries)
            throw Refusal(fmt::format("{} shares its {} with other copies, and this would change it for some of them",
                                      tree_.path(link.owner), statement.keys.back()));
        if (is_new && queries != statement.value)
            text_.set(outline_.origin(link.owner).table, outline_.keys_of(link.owner, statement.layer, statement.keys),
                      queries);
    }
}

Value Restructuring::queries_for(const Link& link) const {
    // A move changes how far the owner lies below the root.
    Outline::Statement moved{.depth = 0};
    for (Slot above = tree_[link.owner].parent; above; above = tree_[above].parent) ++moved.depth;

    Table queries;
    auto target = link.targets.begin();
    for (const Value& query : queries_of(*link.statement)) {
        const Slot wanted = *target++;
        if (!is_gone(wanted)) {
            const bool holds = !wanted || resolve(tree_, link.owner, moved, query) == wanted;
            queries.items.push_back(holds ? query : query_for(tree_, wanted));
        } else if (link.statement->value.kind() != Kind::Table) {
            return {};
        }
    }
    return link.statement->value.kind() == Kind::Table ? Value(std::move(queries)) : queries.items.front();
}

/// A parent comes before its children in the file, so the table moves down, with those that hang from it.
std::vector<std::size_t> Restructuring::order_after_move(Slot node, Slot parent) const {
    std::vector<std::size_t> order(outline_.tables.size());
    std::iota(order.begin(), order.end(), 0);
    if (parent < node) return order;

    const std::size_t table = outline_.origin(node).table;
    const std::size_t needed = outline_.origin(parent).table;
    std::vector<bool> moves(needed + 1);
    moves[table] = true;
    const auto hangs = [&](Slot above) { return moves[outline_.origin(above).table]; };
    for (std::size_t later = table + 1; later <= needed; ++later) {
        const Blueprint::Source& source = outline_.tables[later];
        moves[later] = hangs(source.parent + 1) || std::ranges::any_of(source.runs, [&](const Blueprint::Run& run) {
                           return hangs(tree_[run.first + 1].parent);
                       });
    }
    if (moves[needed])
        throw Refusal("a copy cannot be moved below a later copy of the same node, or below its children");
    std::stable_partition(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(needed) + 1,
                          [&](std::size_t other) { return !moves[other]; });
    return order;
}

} // namespace tutti
