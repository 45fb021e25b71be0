// The scripts of workloads/scripts as a C++ programmer would write them. They reach the same values, so they keep
// Lua's precision: floats in vectors, doubles elsewhere.
#pragma once

#include "contender/trial.h"

#include <algorithm>
#include <array>
#include <string_view>

#include <glm/gtc/quaternion.hpp>

namespace tutti::bench::plain {

using glm::quat;
using glm::vec3;

struct Transform {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    vec3 scale{1};
};

// Each has `init`, given the number in its node's name; `tick`; and `variables`, the sum of what its script exports.

struct Idle : Transform {
    void init(int) {}
    void tick(const Transform&) {}
    double variables() const { return 0; }
};

struct Regen : Transform {
    double health = 40;
    double max_health = 100;
    double rate = 7.5;

    void init(int number) { health = number % 90 + 0.5; }
    void tick(const Transform&) {
        health = std::min(health + rate * kDelta, max_health);
        if (health >= max_health) health = 1;
    }
    double variables() const { return health + max_health + rate; }
};

struct Mover : Transform {
    vec3 velocity{1, 0, 0};
    double bound = 50;

    void init(int number) {
        position = vec3(number % 97 - 48, number % 89 - 44, 0);
        velocity = vec3(number % 7 - 3, number % 5 - 2, 0.5);
    }
    void tick(const Transform&) {
        const vec3 next = position + velocity * static_cast<float>(kDelta);
        if (std::abs(next.x) > bound || std::abs(next.y) > bound)
            velocity = -velocity;
        else
            position = next;
    }
    double variables() const { return bound; }
};

struct Spinner : Transform {
    double degrees_per_second = 90;
    vec3 axis{0, 0, 1};

    void init(int number) { degrees_per_second = 30 + number % 60; }
    void tick(const Transform&) {
        const float angle = glm::radians(static_cast<float>(degrees_per_second * kDelta));
        rotation = glm::normalize(rotation * glm::angleAxis(angle, glm::normalize(axis)));
    }
    double variables() const { return degrees_per_second; }
};

struct Chaser : Transform {
    double speed = 4;
    double reach = 1.5;

    void init(int number) { position = vec3(number % 101 + 20, number % 103 - 51, 0); }
    void tick(const Transform& player) {
        const vec3 offset = player.position - position;
        if (glm::length(offset) > reach)
            position += glm::normalize(offset) * static_cast<float>(speed * kDelta);
        else
            position += vec3(60, 0, 0);
    }
    double variables() const { return speed + reach; }
};

struct Guard : Transform {
    enum class State { Patrol, Rest, Chase };

    double speed = 3;
    double rest_seconds = 0.5;
    double sight = 6;
    int laps = 0;
    State state = State::Patrol;
    std::size_t waypoint = 0;
    double rested = 0;
    std::array<vec3, 4> route{};

    void init(int number) {
        position = vec3(number % 61 - 30, number % 59 - 29, 0);
        route = {position + vec3(2, 0, 0), position + vec3(2, 2, 0), position + vec3(0, 2, 0), position};
    }
    void tick(const Transform& player) {
        switch (state) {
        case State::Patrol: return patrol(player);
        case State::Rest: return rest();
        case State::Chase: return chase(player);
        }
    }
    double variables() const { return sight + laps; }

    void patrol(const Transform& player) {
        if (glm::distance(position, player.position) < sight)
            state = State::Chase;
        else if (walk_to(route[waypoint]))
            state = State::Rest;
    }
    void rest() {
        rested += kDelta;
        if (rested < rest_seconds) return;
        rested = 0;
        waypoint = (waypoint + 1) % route.size();
        ++laps;
        state = State::Patrol;
    }
    void chase(const Transform& player) {
        if (!walk_to(player.position)) return;
        position = route[0] + vec3(10, 10, 0);
        state = State::Rest;
    }
    bool walk_to(vec3 goal) {
        const vec3 offset = goal - position;
        const double distance = glm::length(offset);
        const double step = speed * kDelta;
        const bool arrives = distance <= step;
        position = arrives ? goal : position + offset * static_cast<float>(step / distance);
        return arrives;
    }
};

struct Looter : Transform {
    enum Item { Coin, Arrow, Potion, Gem, Sword, ItemCount };
    struct Find {
        Item item;
        int price;
    };
    static constexpr std::string_view kNames[ItemCount] = {"coin", "arrow", "potion", "gem", "sword"};
    static constexpr int kPrices[ItemCount] = {1, 2, 15, 60, 140};
    static constexpr Item kDrops[] = {Coin, Arrow, Coin, Potion, Coin, Gem, Arrow, Sword};

    int worth = 0;
    std::string best;
    int step = 0;
    std::array<int, ItemCount> bag{};
    std::vector<Find> recent;

    void init(int number) { step = number; }
    void tick(const Transform&) {
        const Item item = kDrops[++step % std::size(kDrops)];
        ++bag[item];
        recent.push_back({item, kPrices[item]});

        worth = 0;
        for (int kind = 0; kind < ItemCount; ++kind) worth += kPrices[kind] * bag[kind];

        if (step % 20 != 0) return;
        std::sort(recent.begin(), recent.end(), [](const Find& a, const Find& b) { return a.price > b.price; });
        best.assign(kNames[recent[0].item]).append(" (").append(std::to_string(recent[0].price)).append(")");
        recent.clear();
    }
    double variables() const { return worth; }
};

struct Gun : Transform {
    int ammo = 12;
    int magazine = 12;

    void fire(int rounds) { ammo -= rounds; }
    void reload() { ammo = magazine; }
};

struct Turret : Transform {
    int shots = 0;
    Gun gun;

    void init(int) {}
    void tick(const Transform&) {
        if (gun.ammo <= 0) return gun.reload();
        gun.fire(1);
        ++shots;
    }
    double variables() const { return shots; }
};

} // namespace tutti::bench::plain
