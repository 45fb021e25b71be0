#include "editor/editor.h"

#include "core/folder_watcher.h"
#include "editor/restructuring.h"
#include "scene/transform.h"

#include <fmt/format.h>

namespace tutti {

Editor::Editor(const Simulation::Setup& setup, WorldOptions options)
    : defaults(setup), setup_(setup), options_(std::move(options)),
      watcher_(std::exchange(options_.watch, false) ? std::make_unique<FolderWatcher>(setup.folder) : nullptr),
      world_(make_world(WorldKind::Editor)) {
    world_->blueprints.is_lenient = true;
    if (options_.prepare) options_.prepare(*world_);
    open(options_.scene.empty() ? setup.project.settings.main_scene : options_.scene);
}

Editor::~Editor() = default;

std::unique_ptr<Simulation> Editor::make_world(WorldKind kind) const {
    WorldOptions options = options_;
    options.kind = kind;
    return std::make_unique<Simulation>(setup_, options);
}

Stage Editor::stage() const { return play_ ? Stage{*play_, play_cast_, scene_->stage().outline} : scene_->stage(); }

void Editor::step(double seconds) {
    poll_files();
    if (!play_) reload_editor(), follow_scene_file();
    if (spectator && !spectator->before_frame()) return;
    stage().world.step(seconds);
    if (spectator) spectator->after_frame();
}

void Editor::play() {
    if (play_) return;
    poll_files();
    reload_editor();
    std::unique_ptr<Simulation> world = make_world(WorldKind::Play);
    world->journal.history = world_->journal.history;
    world->language->adopt_sources(*world_->language);
    world->blueprints.substitute(file(), scene_->full_text());
    if (options_.prepare) options_.prepare(*world);
    const std::vector<NodeId> nodes = world->load(file());

    // A prefab may have changed unwatched.
    const std::vector<std::uint32_t>& tickets = scene_->stage().cast.tickets();
    play_cast_ = nodes.size() + 1 == tickets.size() ? Cast(nodes, tickets) : Cast();
    play_ = std::move(world);
    ++stage_number_;
}

void Editor::stop() {
    if (!play_) return;
    play_->shutdown();
    play_.reset();
    ++stage_number_;
    reload_editor();
}

void Editor::require_editing() const {
    if (play_) throw Refusal("the scene is playing; stop it first");
    world_->settle();
}

Slot Editor::role_of(const Node& node) const {
    if (&node.world() != world_.get()) throw Error(fmt::format("{} is not a node of the editor's world", node.path()));
    return scene_->stage().require_role(node.id().slot);
}

void Editor::rebuild() {
    swaps_.reset();
    scene_->rebuild();
    ++stage_number_;
}

void Editor::edit(std::string label, std::string gesture, const std::function<void()>& change) {
    require_editing();
    const SceneText before = scene_->text;
    const std::uint64_t stage_before = stage_number_;
    swaps_.emplace();
    try {
        change();
    } catch (...) {
        scene_->text = before;
        if (stage_number_ != stage_before) rebuild();
        throw;
    }
    if (scene_->text != before)
        history_.record(
            {std::move(label), std::move(gesture), {scene_->text.changes_since(before)}, std::move(swaps_)});
}

void Editor::set(Node& node, std::string_view name, const Value& value) {
    role_of(node);
    set(find_property(*world_, node.id().slot, name), value, {});
}

void Editor::set(const Handhold& hold, const Value& value, const SetOptions& options) {
    edit("set " + hold.property.path, options.gesture, [&] {
        const Stage now = stage();
        const Value fitting = checked(*world_, hold, value);
        if (!options.for_all_copies || now.own_layer(hold.node) != Layer::Copy) return put(hold, fitting);
        now.write_setting(scene_->text, hold, Layer::Table, now.written(hold, fitting));
        now.erase_setting(scene_->text, hold, Layer::Copy);
        rebuild();
    });
}

void Editor::put(const Handhold& hold, const Value& value) {
    const Stage now = stage();
    const Value written = now.written(hold, value);
    const Layer layer = now.own_layer(hold.node);
    if (value != now.inherited(hold, defaults) || now.has_setting(scene_->text, hold, layer))
        now.write_setting(scene_->text, hold, layer, written);
    assign(hold, value);
}

void Editor::assign(const Handhold& hold, const Value& value) {
    const std::optional<Tuning> before = scene_->undrifted(hold);
    scene_->assign(hold, value);
    const std::optional<Tuning> after = scene_->undrifted(hold);
    if (!before || !after) swaps_.reset();
    if (swaps_) swaps_->push_back({*before, *after});
}

void Editor::reset(const Handhold& hold) {
    edit("reset " + hold.property.path, {}, [&] {
        const Stage now = stage();
        now.require_saved(hold);
        now.erase_setting(scene_->text, hold, now.own_layer(hold.node));
        assign(hold, now.inherited(hold, defaults));
    });
}

void Editor::keep(const std::vector<Tuning>& tunings) {
    edit("keep what was tuned in play", {}, [&] {
        for (const Tuning& tuning : tunings) {
            try {
                const auto [hold, value] = stage().resolve(tuning);
                put(hold, checked(*world_, hold, value));
            } catch (const Error& failure) {
                world_->journal.write({Severity::Warning,
                                       "tutti",
                                       {},
                                       fmt::format("{} = {} cannot be kept: {}", tuning.property.path,
                                                   to_string(tuning.value), failure.what())});
            }
        }
    });
}

void Editor::restructure(const std::function<void(Restructuring&)>& change) {
    const std::unique_ptr<Outline> outline = scene_->read_outline();
    Restructuring restructuring(scene_->text, *outline);
    change(restructuring);
    rebuild();
}

Node& Editor::add(Node& parent, std::string_view what, std::string_view name) {
    const Slot role = role_of(parent);
    std::size_t table = 0;
    edit(fmt::format("add {}", name.empty() ? what : name), {}, [&] {
        // Or the error would name a line that the file does not have.
        if (names_a_file(what))
            world_->blueprints.of_file(what);
        else
            world_->types().get(what, Kind::Node);
        restructure([&](Restructuring& tree) { table = tree.add(role, what, std::string(name)); });
    });
    const Stage now = stage();
    Node* added = world_->resolve(now.cast.player_of(now.outline->tables[table].runs.front().first + 1));
    if (!added) throw Error("the new node is in the scene, but a script has removed it from the editor's world");
    return *added;
}

void Editor::remove(Node& node) {
    const Slot role = role_of(node);
    edit("remove " + node.name(), {}, [&] { restructure([&](Restructuring& tree) { tree.remove(role); }); });
}

void Editor::rename(Node& node, std::string_view name) {
    const Slot role = role_of(node);
    edit("rename " + node.name(), {},
         [&] { restructure([&](Restructuring& tree) { tree.rename(role, std::string(name)); }); });
}

void Editor::move(Node& node, Node& parent) {
    const Slot role = role_of(node);
    const Slot parent_role = role_of(parent);
    const Tree& tree = world_->tree;
    const Transform from = world_transform(tree, tree[node.id().slot].parent);
    const Transform to = world_transform(tree, parent.id().slot);

    std::vector<Tuning> places;
    const auto hold_still = [&](Slot slot, const char* field, const auto& old_value, const auto& new_value) {
        if (old_value != new_value) places.push_back({stage().ticket_of(slot), {field}, new_value});
    };
    const bool is_same_space = from == to;
    for (Slot top = node.id().slot, slot = top; slot; slot = tree.next_below(top, slot, !tree[slot].is_spatial)) {
        if (is_same_space || !tree[slot].is_spatial || !stage().role_of(slot)) continue;
        const Transform before = static_cast<const Node3D&>(*tree[slot].object).transform();
        const Transform after = to.localize(from * before);
        hold_still(slot, "position", before.position, after.position);
        hold_still(slot, "rotation", before.rotation, after.rotation);
        hold_still(slot, "scale", before.scale, after.scale);
    }

    edit("move " + node.name(), {}, [&] {
        restructure([&](Restructuring& shape) { shape.move(role, parent_role); });
        for (const Tuning& place : places) {
            const auto [hold, value] = stage().resolve(place);
            put(hold, value);
        }
    });
}

void Editor::set_scripts(Node& node, const std::vector<std::string>& scripts) {
    const Slot role = role_of(node);
    const auto& present = stage().outline->origin(role).settings->scripts;
    std::vector<std::string> files;
    for (const std::string& script : scripts) {
        const std::string& file = files.emplace_back(setup_.project.files.resolve(script));
        if (std::ranges::count(present, file, &std::pair<Layer, std::string>::second) > 0) continue;
        if (!setup_.project.files.exists(file)) throw Error(setup_.project.files.describe_missing(file));
        if (world_->assets.type_for(file).name != "Script") throw Error(fmt::format("\"{}\" is not a script", file));
    }
    edit("change the scripts of " + node.name(), {},
         [&] { restructure([&](Restructuring& tree) { tree.set_scripts(role, files); }); });
}

void Editor::travel(History::Direction direction) {
    require_editing();
    const bool goes_back = direction == History::Direction::Back;
    const History::Step* step = goes_back ? history_.last() : history_.next();
    if (!step) throw Refusal(goes_back ? "there is nothing to undo" : "there is nothing to redo");
    const SceneText before = scene_->text;
    step->apply(scene_->text, direction);
    try {
        step->swaps ? swap_values(*step->swaps, direction) : rebuild();
    } catch (...) {
        scene_->text = before;
        throw;
    }
    history_.go(direction);
}

void Editor::swap_values(const std::vector<History::Swap>& swaps, History::Direction direction) {
    try {
        for (std::size_t index = 0; index < swaps.size(); ++index) {
            const auto [hold, value] = stage().resolve(
                direction == History::Direction::Back ? swaps[swaps.size() - 1 - index].before : swaps[index].after);
            scene_->assign(hold, value);
        }
    } catch (const Error&) {
        rebuild(); // A script has taken the node away.
    }
}

} // namespace tutti
