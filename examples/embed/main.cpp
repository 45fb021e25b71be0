// A host with a node type of its own. game/scripts/troll.lua extends it.
#include <tutti/tutti.h>

#include <algorithm>
#include <iostream>

namespace {

class Enemy3D : public tutti::Node3D {
public:
    float health = 100;
    float poison = 0;

    void take_damage(float amount) { health = std::max(0.0F, health - amount); }
    void tick() { take_damage(poison * static_cast<float>(world().delta())); }
};

void play() {
    tutti::Runtime runtime({.project = GAME_FOLDER});
    // clang-format off
    runtime.types().node<Enemy3D, tutti::Node3D>("Enemy3D")
        .group("Combat")
        .field("health", &Enemy3D::health)
        .field("poison", &Enemy3D::poison).describe("Damage a second.")
        .method("takeDamage", &Enemy3D::take_damage).local()
        .on(tutti::Phase::Tick, &Enemy3D::tick).local();
    // clang-format on

    const std::unique_ptr<tutti::World> world = runtime.load();
    Enemy3D& troll = *world->root()->find("troll")->as<Enemy3D>();

    // The C++ method runs first, and then the script's function of the same name.
    troll.call("takeDamage", tutti::Values{60});
    troll.set("regeneration", 15);
    for (int frame = 0; frame < 120; ++frame) world->step(1.0 / 60);

    std::cout << "After two seconds the troll has " << troll.health << " health, and is "
              << troll.get("mood").as<std::string>() << ".\n";
}

} // namespace

int main() {
    try {
        play();
    } catch (const tutti::Error& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
