#include <tutti/server.h>

#include "angelscript/backend.h"
#include "jobs/pool.h"
#include "server/api/api.h"
#include "server/bake.h"
#include "server/host_jobs.h"
#include "server/lifecycle.h"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {
namespace {

std::size_t worker_count(const ServerOptions& options) {
    constexpr int kMost = Pool::kMostJobs;
    const int workers =
        options.workers.value_or(std::min(static_cast<int>(std::thread::hardware_concurrency()), kMost));
    if (workers < 0 || workers > kMost) throw Error(fmt::format("a server takes 0 to {} workers", kMost));
    return static_cast<std::size_t>(std::max(workers, 1));
}

Scripts& scripts_of(const Bake& baked) {
    if (has_errors(baked.problems)) throw BakeError(baked.problems);
    return *baked.scripts;
}

bool has_persistent_declarations(const Catalog& catalog) {
    const auto is_persistent = [](const auto& declared) {
        return declared.is_persistent && !declared.place.is_builtin();
    };
    return std::ranges::any_of(catalog.entity_types, [&](const EntityType& type) {
        return std::ranges::any_of(type.properties, is_persistent) || std::ranges::any_of(type.holdings, is_persistent);
    });
}

/// Throws Error for any other, since someone who names a database expects the world to be there afterwards.
bool names_memory_database(const ServerOptions& options, const Project& project) {
    const Element* table = project.document.find("server");
    const bool is_named = options.database || (table && table->find("database"));
    const std::string& database = options.database ? *options.database : project.settings.database;
    if (is_named && database != "memory")
        throw Error(fmt::format("cannot use the database \"{}\": the world can only be held in \"memory\"", database));
    return is_named;
}

} // namespace

Diagnostics bake(const ServerOptions& options) {
    return Bake(options.project, options.extensions, compile_angelscript).problems;
}

std::string api_reference(const ServerOptions& options) {
    const Bake baked(options.project, options.extensions, compile_angelscript);
    scripts_of(baked);
    return write_reference(baked.server, baked.client);
}

struct Server::Parts {
    Parts(const ServerOptions& options, std::size_t workers)
        : baked(options.project, options.extensions, compile_angelscript),
          instance(baked.server, scripts_of(baked), workers, options.exit_when_idle, options.log),
          lifecycle(instance, workers, baked.project.settings.entry_seconds, options.extensions.exits()) {
        if (!names_memory_database(options, baked.project) && has_persistent_declarations(baked.server))
            instance.reporter.note(Severity::Warning,
                                   "nothing is saved, even if it is Persistent: the world is held in "
                                   "memory. Name the database \"memory\" to accept that");
    }

    Bake baked;
    server::Instance instance;
    server::Lifecycle lifecycle;
};

Server::Server(const ServerOptions& options) : parts_(std::make_unique<Parts>(options, worker_count(options))) {}
Server::~Server() = default;

bool Server::start() { return parts_->lifecycle.start(); }
bool Server::run() { return parts_->lifecycle.run(); }
void Server::request_quit(bool success) { parts_->instance.request_quit(success); }

void Server::call_admin(std::string_view function, Values arguments) {
    post_call(parts_->instance, Role::AdminRemoteCall, function, std::move(arguments));
}

void Server::invoke(std::string_view function, Values arguments) {
    post_call(parts_->instance, Role::InvokeEntry, function, std::move(arguments));
}

void Server::post(const std::vector<Ident>& cover, std::function<void(EntityRef game)> job) {
    post_native(parts_->instance, cover, [this, job = std::move(job)] { job(EntityRef(*parts_->instance.game)); });
}

EntityRef Server::find(Ident id) const {
    const Ref<Entity> entity = parts_->instance.directory.find(id);
    return entity ? EntityRef(*entity) : EntityRef();
}

int Server::exception_count() const { return parts_->instance.reporter.exception_count(); }

} // namespace tutti
