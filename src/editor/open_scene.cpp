#include "editor/open_scene.h"

#include <fmt/format.h>

namespace tutti {

OpenScene::OpenScene(Simulation& world, std::string file, std::string_view text)
    : world_(world), file_(std::move(file)) {
    world.blueprints.substitute(file_, std::string(text));
    const std::vector<NodeId> nodes = world.tree.global_root ? world.replace_scene(file_) : world.load(file_);
    this->text = SceneText(text, world.blueprints.of_file(file_));
    adopt(nodes);
}

void OpenScene::hand_over_text() { world_.blueprints.substitute(file_, text.joined()); }

void OpenScene::adopt(const std::vector<NodeId>& nodes) {
    outline_ = std::make_unique<Outline>(world_.blueprints.of_file(file_), world_.types());
    cast_ = Cast(nodes, tickets_.tickets_for(text, *outline_));
    baseline_.record(world_, cast_);
    is_behind_prefabs_ = false;
}

template <class Visit>
void OpenScene::for_each_drift(const Visit& visit) const {
    const Stage now = stage();
    for (const Baseline::Drift& drift : baseline_.drift(world_, cast_)) {
        try {
            const Handhold hold = find_property(world_, drift.node, drift.property);
            // A place means something else below another parent.
            if (hold.field &&
                now.role_of(world_.tree[drift.node].parent) != outline_->tree[now.role_of(drift.node)].parent)
                throw Error("a script has moved the node to another parent");
            Value value = drift.value;
            if (!conform(value, hold.type, world_.tree))
                throw Error(describe_mismatch(hold.property.path, hold.type, value, world_.tree));
            visit(hold, value);
        } catch (const Error& failure) {
            world_.journal.report({file_, 0,
                                   fmt::format("what a script made of \"{}\" is left out of the scene: {}",
                                               drift.property.path, failure.what()),
                                   Severity::Warning});
        }
    }
}

void OpenScene::rebuild() {
    std::vector<Tuning> carried;
    for_each_drift(
        [&](const Handhold& hold, const Value& value) { carried.push_back(stage().tuning_of(hold, value)); });
    hand_over_text();
    adopt(world_.replace_scene(file_));
    for (const Tuning& tuning : carried) {
        try {
            const auto [hold, value] = stage().resolve(tuning);
            write(world_, hold, value);
        } catch (const Error&) {
            // The edit has taken away its node or its script.
        }
    }
}

std::unique_ptr<Outline> OpenScene::read_outline() {
    hand_over_text();
    auto outline = std::make_unique<Outline>(world_.blueprints.of_file(file_), world_.types());
    if (is_behind_prefabs_) throw Refusal("the scene does not load with its prefabs as they are now; see the log");
    return outline;
}

void OpenScene::assign(const Handhold& hold, const Value& value) {
    const Values before = values_of(world_, hold.node);
    write(world_, hold, value);
    const Values after = values_of(world_, hold.node);
    const std::vector<Handhold> holds = properties_of(world_, hold.node);
    const Stage now = stage();
    for (std::size_t column = 0; column < holds.size(); ++column) {
        // What the setter changes besides, it will change again on loading, unless the file has an older word on it.
        const bool follows =
            before[column] != after[column] && !now.has_setting(text, holds[column], now.own_layer(hold.node));
        if (follows || holds[column].property == hold.property)
            baseline_.record(now.role_of(hold.node), column, after[column]);
    }
}

std::optional<Tuning> OpenScene::undrifted(const Handhold& hold) const {
    const std::vector<Handhold> holds = properties_of(world_, hold.node);
    const auto column = std::ranges::find(holds, hold.property, &Handhold::property) - holds.begin();
    Value value = values_of(world_, hold.node)[column];
    if (value != baseline_.at(stage().role_of(hold.node), column) || !conform(value, hold.type, world_.tree))
        return std::nullopt;
    try {
        return stage().tuning_of(hold, value);
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

std::string OpenScene::full_text() const {
    SceneText full = text;
    const Stage now = stage();
    for_each_drift([&](const Handhold& hold, const Value& value) {
        now.write_setting(full, hold, now.own_layer(hold.node), now.written(hold, value));
    });
    return full.joined();
}

bool OpenScene::reload(const std::vector<std::string>& paths) {
    for (const std::string& path : paths)
        if (path != file_) is_behind_prefabs_ |= world_.blueprints.forget_text(path);
    hand_over_text(); // A script that loads at last gets its values from it.
    world_.reload(paths);
    follow_schemas();
    return is_behind_prefabs_ && world_.journal.attempt_file(file_, [&] { rebuild(); });
}

void OpenScene::follow_schemas() {
    const std::optional<std::vector<Handhold>> outdated = baseline_.follow_schemas(world_, cast_);
    if (!outdated || is_behind_prefabs_ || !world_.journal.attempt_file(file_, [&] { outline_ = read_outline(); }))
        return;
    // The editor shows what the file would give.
    for (const Handhold& hold : *outdated)
        assign(hold, stage().stated(hold, Layer::Copy).value_or(hold.variable->initial));
}

} // namespace tutti
