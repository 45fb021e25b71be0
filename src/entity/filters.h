// What lists of entities are narrowed by. They read only what never changes, so they need no cover.
#pragma once

#include "entity/entity.h"

namespace tutti {
inline namespace server {

struct HasPrototype {
    Category category;
    Name id;

    bool operator()(const Entity& entity) const { return entity.is(category) && entity.prototype().id == id; }
};

struct IsCritter {
    CritterFindType which;

    bool operator()(const Entity& entity) const {
        if (!entity.is(Category::Critter)) return false;
        return which == CritterFindType::Any || entity.state().is_for_player == (which == CritterFindType::Players);
    }
};

} // namespace server
} // namespace tutti
