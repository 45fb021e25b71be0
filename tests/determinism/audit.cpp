#include "determinism/audit.h"

#include <random>
#include <thread>

#include <fmt/format.h>

namespace tutti::test {
namespace {

/// In the script's `gold`, in its `bag.gold`, and in `coins`.
constexpr double kGoldAtBirth = 300;

struct Vault : Node3D {
    double coins = 100;
    bool is_awake = false;
    int switches = 0; ///< Times that it was enabled or disabled.

    void set_awake(bool awake) { is_awake = awake, ++switches; }
};

/// Truly random, so that no two runs interleave their lanes alike.
void dawdle(Vault&) {
    thread_local std::minstd_rand chance(std::random_device{}());
    const auto roll = chance() % 256;
    if (roll == 0) std::this_thread::sleep_for(std::chrono::microseconds(chance() % 200));
    if (roll < 8) std::this_thread::yield();
}

double gold_of(Vault& vault) { return vault.coins + vault.get("gold").number() + vault.get("bag/gold").number(); }

void collect_vaults(Node& node, std::vector<Vault*>& vaults) {
    if (auto* vault = node.as<Vault>()) vaults.push_back(vault);
    for (Node* child : node.children()) collect_vaults(*child, vaults);
}

} // namespace

Audit::Audit(Registry& types) {
    const auto get_coins = [](const Vault& vault) { return vault.coins; };
    const auto set_coins = [](Vault& vault, double coins) { vault.coins = coins; };
    // clang-format off
    types.node<Vault, Node3D>("Vault")
        .field("coins", &Vault::coins)
        .property("wealth", get_coins, set_coins).local()
        .method("getCoins", get_coins).local()
        .method("setCoins", set_coins).local()
        .method("dawdle", dawdle).local()
        .on(Phase::Tick, dawdle).local()
        .on(Phase::OnEnable, [](Vault& vault) { vault.set_awake(true); }).local()
        .on(Phase::OnDisable, [](Vault& vault) { vault.set_awake(false); }).local()
        .on(Phase::Init, [this](Vault&) { gold_in_play_ += kGoldAtBirth; })
        .on(Phase::Destroy, [this](Vault& vault) { gold_in_play_ -= gold_of(vault); });
    // clang-format on
}

std::string Audit::check(World& world) {
    std::vector<Vault*> vaults;
    collect_vaults(*world.root(), vaults);

    std::string faults;
    double gold = 0;
    std::map<std::uint64_t, Sighting> sightings;
    for (Vault* vault : vaults) {
        gold += gold_of(*vault);
        const Sighting now = sightings[vault->uid()] = {vault->get("ticks").number(), vault->switches};
        const auto last = last_sightings_.find(vault->uid());
        const bool is_new = last == last_sightings_.end();
        const double ticks = now.ticks - (is_new ? 0 : last->second.ticks);
        // One that was switched on or off during the frame may have had its turn or missed it.
        const bool was_switched = !is_new && now.switches != last->second.switches;
        if (was_switched ? ticks > 1 : ticks != (!is_new && vault->is_awake ? 1 : 0))
            faults += fmt::format("{} ticked {} times\n", vault->path(), ticks);
    }
    last_sightings_ = std::move(sightings);
    if (gold != gold_in_play_) faults += fmt::format("there is {} gold, not {}\n", gold, gold_in_play_);
    return faults;
}

} // namespace tutti::test
