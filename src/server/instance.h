#pragma once

#include "entity/directory.h"
#include "server/builtins.h"
#include "server/reporter.h"
#include "server/script_language.h"
#include "server/waiting_room.h"

#include <set>

namespace tutti {
inline namespace server {

enum class Stage : std::uint8_t { Baked, Modules, Starting, Running, Finishing, TearingDown };

/// What the workers of one server share.
struct Instance {
    Instance(Catalog& catalog, Scripts& scripts, std::size_t workers, bool exit_when_idle, LogSink log)
        : catalog(catalog), builtins(catalog), scripts(scripts), directory(catalog),
          game(directory.make(*catalog.of(Category::Game).blank)), scheduler(workers, exit_when_idle),
          waiting(scheduler), reporter(std::move(log)) {
        game->is_under_game = true;
        for (const Ref<Callback>& callback : scripts.functions())
            functions[callback->function()->name].push_back(callback.get());
    }

    void request_quit(bool success) {
        if (!success) has_failed = true;
        scheduler.stop();
    }

    Catalog& catalog;
    const Builtins builtins;
    Scripts& scripts;
    /// The global functions that can be called by name, with their overloads.
    TextMap<std::vector<Callback*>> functions;
    /// Changes only while no worker runs.
    Stage stage = Stage::Baked;

    Directory directory;
    const Ref<Entity> game;
    Scheduler scheduler;
    WaitingRoom waiting;
    Reporter reporter;

    alignas(kCacheLine) std::mutex game_lock;
    /// Makes one load or store of a property of `Game` atomic.
    alignas(kCacheLine) SpinLock game_values_lock;
    alignas(kCacheLine) std::atomic<std::uint64_t> time_event_ids{0};
    std::atomic<bool> has_failed{false};

    std::mutex records_mutex;
    std::set<Ident> player_records;
};

} // namespace server
} // namespace tutti
