#include <tutti/runtime.h>

#include "editor/editor.h"
#include "frame/node_types.h"
#include "lua/lua_language.h"

#include <algorithm>
#include <mutex>
#include <thread>

#include <fmt/format.h>

namespace tutti {
namespace {

constexpr int kMostWorkers = 1024;

int worker_count(const RuntimeOptions& options) {
    const int workers = options.workers.value_or(static_cast<int>(std::thread::hardware_concurrency()));
    if (workers < 0 || workers > kMostWorkers) throw Error(fmt::format("workers takes 0 to {}", kMostWorkers));
    return workers;
}

void explain_missing_physics(Registry& types) {
    for (const std::string name : {"RigidBody", "StaticBody", "Area", "Physics"})
        types.explain({name, name == "Physics" ? Kind::Object : Kind::Node,
                       name + " needs physics, which is off. To turn it on, put micromamba, mamba or conda on the PATH "
                              "and run ./dev build; a host also calls tutti::add_physics (see docs/physics.md)"});
}

/// For a world that is only there to find problems.
WorldOptions collecting_into(Diagnostics& problems) {
    return {.log = [&problems](std::span<const LogLine> lines) {
        for (const LogLine& line : lines)
            if (line.severity >= Severity::Warning)
                problems.push_back({line.file, line.line, line.text, line.severity});
    }};
}

} // namespace

struct Runtime::Parts {
    explicit Parts(const RuntimeOptions& options)
        : project(options.project), folder(std::filesystem::absolute(options.project)), pool(worker_count(options)),
          smallest_shared_wave(options.smallest_shared_wave) {
        register_node_types(project.types);
        register_asset_types(project.types);
        explain_missing_physics(project.types);
    }

    Simulation::Setup setup() {
        std::call_once(closed, [this] { project.types.close(); });
        return {project, folder, pool, smallest_shared_wave, make_lua_language};
    }
    std::unique_ptr<Simulation> make_world(const WorldOptions& options) {
        return std::make_unique<Simulation>(setup(), options);
    }

    Project project;
    std::filesystem::path folder;
    Pool pool;
    std::chrono::nanoseconds smallest_shared_wave;
    std::once_flag closed;
};

Runtime::Runtime(const RuntimeOptions& options) : parts_(std::make_unique<Parts>(options)) {}
Runtime::~Runtime() = default;

Registry& Runtime::types() { return parts_->project.types; }
const ProjectSettings& Runtime::settings() const { return parts_->project.settings; }
int Runtime::workers() const { return parts_->pool.workers(); }

std::unique_ptr<World> Runtime::load(const WorldOptions& options) {
    std::unique_ptr<Simulation> world = parts_->make_world(options);
    if (options.prepare) options.prepare(*world);
    world->load(options.scene);
    return world;
}

std::unique_ptr<Workspace> Runtime::edit(const WorldOptions& options) {
    return std::make_unique<Editor>(parts_->setup(), options);
}

Diagnostics Runtime::check() {
    Diagnostics problems;
    parts_->make_world(collecting_into(problems))->scenes.check();
    std::ranges::stable_sort(problems, {}, [](const Diagnostic& d) { return std::tie(d.file, d.line); });
    return problems;
}

ScriptSchema Runtime::schema(std::string_view script, Diagnostics* warnings) {
    const std::string path = parts_->project.files.resolve(script);
    Diagnostics problems;
    ScriptSchema schema = parts_->make_world(collecting_into(problems))->scripts.script(path).schema;
    if (has_errors(problems)) throw LoadError(std::move(problems));
    if (warnings) warnings->insert(warnings->end(), problems.begin(), problems.end());
    return schema;
}

} // namespace tutti
