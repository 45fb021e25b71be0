#include "commands.h"
#include "pace.h"

#include <tutti/physics.h>
#include <tutti/tutti.h>

#include <fmt/core.h>

namespace tutti::cli {

int edit(const EditOptions& options) {
    catch_interrupts({SIGINT, SIGTERM, SIGHUP}); // Closing the terminal must not cost the edits either.
    Runtime runtime({.project = options.project, .workers = options.workers});
    add_physics(runtime.types());
    const std::unique_ptr<Workspace> workspace = runtime.edit({.scene = options.scene, .watch = true});
    Inspector inspector(*workspace, {options.port});
    announce(inspector);
    if (const auto aside = std::filesystem::path(options.project) / ".toast/unsaved"; std::filesystem::exists(aside))
        fmt::print(stderr,
                   "tutti: warning: edits that were not saved are in {}; copy one over its scene to have them back, "
                   "and then delete the folder\n",
                   aside.string());
    run_in_real_time(
        1.0 / 60, &inspector, [&](double seconds) { workspace->step(seconds); }, [] { return !is_interrupted(); });

    inspector.keep_tuned_values();
    if (workspace->has_unsaved_edits())
        fmt::print(stderr, "tutti: warning: the scene had unsaved edits; it is left as it was, and they are in {}\n",
                   workspace->save_aside());
    return Success;
}

} // namespace tutti::cli
