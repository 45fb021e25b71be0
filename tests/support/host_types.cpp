#include "support/host_types.h"

namespace tutti::test {

void register_host_types(Registry& types) {
    // clang-format off
    types.node<Probe, Node3D>("Probe")
        .field("m_health", &Probe::health)
        .field("precise", &Probe::precise)
        .field("flag", &Probe::flag)
        .field("count", &Probe::count)
        .field("small", &Probe::small)
        .field("big", &Probe::big)
        .field("label", &Probe::label)
        .field("uv", &Probe::uv)
        .field("plane", &Probe::plane)
        .field("tint", &Probe::tint)
        .field("glow", &Probe::glow)
        .field("buddy", &Probe::buddy).accepts("Node3D")
        .field("icon", &Probe::icon).accepts("Texture")
        .field("numbers", &Probe::numbers)
        .field("points", &Probe::points)
        .field("words", &Probe::words)
        .property("alive", [](const Probe& probe) { return probe.health > 0; }).local()
        .property("doubled", [](const Probe& probe) { return probe.count * 2; },
                  [](Probe& probe, int twice) { probe.count = twice / 2; })
        .method("hurt", [](Probe& probe, float amount) { return probe.health -= amount; }).local()
        .method("hurtBuddy", [](Probe& probe) { probe.world().resolve(probe.buddy)->as<Probe>()->health -= 1; })
        .method("greet", [](Probe&, const std::optional<std::string>& whom) { return "hi " + whom.value_or("you"); })
        .method("echo", [](Probe&, const Value& value) { return value; }).local()
        .method("tally", [](Probe&, std::span<const Value> rest) { return rest.size(); }).local()
        .method("relay", [](Probe& probe, const std::string& name) { return probe.call(name); })
        .method("announce", [](Probe& probe) { probe.log(Severity::Info, "C++ Probe"); })
        .method("explode", [](Probe&) { throw std::runtime_error("boom"); }).local()
        .method("explodeOddly", [](Probe&) { throw 7; });

    types.node<Counter>("Counter")
        .field("ticks", &Counter::ticks)
        .on(Phase::Tick, [](Counter& counter) { ++counter.ticks; }).local();
    // clang-format on

    auto herald = types.node<Herald, Probe>("Herald");
    herald.method("announce", [](Herald& node) { node.log(Severity::Info, "C++ Herald"); });
    for (const Phase phase : {Phase::Init, Phase::Tick, Phase::Destroy})
        herald.on(phase, [phase](Herald& node) { node.log(Severity::Info, "C++ " + std::string(name_of(phase))); });
}

} // namespace tutti::test
