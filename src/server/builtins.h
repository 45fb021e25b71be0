#pragma once

#include "entity/catalog.h"

namespace tutti {
inline namespace server {

/// The built-in properties and events that the server itself uses, found once.
struct Builtins {
    /// What a location, a map, a critter and an item each have.
    struct Lifecycle {
        const Property* init_script = nullptr;
        const Event* init = nullptr;
        const Event* finish = nullptr;
        const Event* own_finish = nullptr;
    };

    explicit Builtins(Catalog& catalog);

    /// All null for the other categories.
    const Lifecycle& lifecycle(Category category) const { return lifecycles[static_cast<std::size_t>(category)]; }

    std::array<Lifecycle, static_cast<std::size_t>(Category::Game) + 1> lifecycles;
    const Property &count, &stackable, &map_size;
    const Event &init, &generate_world, &start, &finish;
    const Event &login, &logout, &critter_switched;
    const Event &global_map_in, &global_map_out, &map_in, &map_out, &transfer, &unload;
};

} // namespace server
} // namespace tutti
