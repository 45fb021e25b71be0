#pragma once

#include <tutti/project.h>
#include <tutti/registry.h>
#include <tutti/schema.h>
#include <tutti/workspace.h>

#include <chrono>
#include <filesystem>

namespace tutti {

struct RuntimeOptions {
    std::filesystem::path project = ".";
    /// Pool threads; by default one a core. With 0, everything runs on the thread that steps the world.
    std::optional<int> workers;
    /// A wave with less work than this is not worth waking other threads for.
    std::chrono::nanoseconds smallest_shared_wave = std::chrono::microseconds(12);
};

/// One project, its types and a pool of threads. Two runtimes in one process share nothing.
class Runtime {
public:
    /// Throws LoadError if the folder is missing or its `tutti.toml` is wrong.
    explicit Runtime(const RuntimeOptions& options = {});
    ~Runtime();

    Registry& types();
    const ProjectSettings& settings() const;
    int workers() const;

    /// Builds and starts a scene. The world must not outlive the runtime. Throws LoadError if the scene is wrong;
    /// a script that cannot load is logged instead, and leaves its node without it.
    std::unique_ptr<World> load(const WorldOptions& options = {});
    /// The same, but it opens the scene for editing. The options hold for both of its worlds, but for `kind`.
    std::unique_ptr<Workspace> edit(const WorldOptions& options = {});

    /// Every problem in the project's scenes, prefabs and scripts. No lifecycle function runs.
    Diagnostics check();
    /// Throws LoadError if the script cannot load. Warnings about it are added to `warnings`.
    ScriptSchema schema(std::string_view script, Diagnostics* warnings = nullptr);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tutti
