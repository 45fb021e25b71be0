#pragma once

#include "server/worker.h"

namespace tutti {
inline namespace server {

/// An entity's registrations, locked. Nothing that can run a script, such as dropping a callback, is done meanwhile.
class LockedRegistrations {
public:
    explicit LockedRegistrations(Entity& entity) : entity_(entity), lock_(entity.registrations_lock) {}

    Registrations& operator*() const { return entity_.rest().registrations; }
    Registrations* operator->() const { return &entity_.rest().registrations; }

private:
    Entity& entity_;
    std::scoped_lock<SpinLock> lock_;
};

/// Events and time events of `Game` need no cover.
inline void require_covered_unless_game(const Worker& worker, const Entity& owner) {
    if (!owner.is(Category::Game)) worker.require_covered(owner);
}

/// Throws Error during the last steps of shutdown, after which nothing would be cleaned up.
inline void require_not_torn_down(const Worker& worker) {
    if (worker.instance.stage == Stage::TearingDown) throw Error("the server is shutting down");
}

} // namespace server
} // namespace tutti
