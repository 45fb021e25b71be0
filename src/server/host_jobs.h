// Jobs that a host queues, from any thread. Each throws Error if it cannot be queued.
#pragma once

#include "server/instance.h"

namespace tutti {
inline namespace server {

/// Covers every entity among the arguments.
void post_call(Instance& instance, Role role, std::string_view function, Values arguments);
void post_native(Instance& instance, std::span<const Ident> cover, std::function<void()> action);

} // namespace server
} // namespace tutti
