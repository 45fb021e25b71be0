#include "commands.h"

#include <tutti/diagnostic.h>

#include <climits>
#include <cmath>
#include <filesystem>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace {

using namespace tutti::cli;

constexpr const char* kFooter =
    R"(Exit status: 0; 1 when a script failed or a check did not pass; 2 when the command line is wrong or the project
cannot be loaded. A code that a script gives to toast.quit is passed on. A server outlives its scripts' errors: it exits
with 1 only after a bake error, a failed start-up or Game.RequestQuit(false).)";

const CLI::Validator kWholeNumber(
    [](const std::string& text) {
        const bool is_whole = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
        return is_whole && text.size() < 20 ? "" : "takes a whole number from 0, not " + text;
    },
    "");

const CLI::Validator kDuration(
    [](const std::string& text) {
        const double seconds = std::atof(text.c_str());
        return std::isfinite(seconds) && seconds > 0 ? "" : "takes a number of seconds above 0, not " + text;
    },
    "");

void add_project(CLI::App& command, std::string& project) {
    command.add_option("DIR", project, "The project's folder (default: the current one)")->type_name("");
}

void add_workers(CLI::App& command, std::optional<int>& workers) {
    command.add_option("--workers", workers, "Pool threads (default: one a core); 0 runs all on the frame thread")
        ->type_name("N")
        ->check(kWholeNumber);
}

CLI::App& add_run(CLI::App& app, RunOptions& options) {
    CLI::App& run = *app.add_subcommand("run", "Run the main scene, until Ctrl-C or toast.quit()");
    add_project(run, options.project);
    run.add_option("--scene", options.scene, "Another scene of the project")->type_name("FILE");
    run.add_option("--frames", options.frames, "Run N frames as fast as they go, then shut down")
        ->type_name("N")
        ->check(kWholeNumber);
    run.add_option("--dt", options.dt, "The length of a frame in seconds (default: 1/60)")
        ->type_name("S")
        ->check(kDuration);
    add_workers(run, options.workers);
    run.add_option("--seed", options.seed, "Seeds math.random (default: 0)")->type_name("N")->check(kWholeNumber);
    run.add_option("--dump", options.dump, "Write the world's state after the last frame, as JSON")->type_name("FILE");
    run.add_flag("--stats", options.stats, "End by saying how much of the work ran in parallel");
    run.add_flag("--watch", options.watch, "Reload scripts, modules and data files as they are saved");
    run.add_flag("--editor", options.editor, "Run as an editor's world: paused, and with editorTick");
    const auto take_port = [&options](const std::string& text) {
        options.inspect = true;
        // In `run --inspect DIR`, what follows the option is no port.
        if (!text.empty() && kWholeNumber(text).empty())
            options.port = static_cast<int>(std::min<std::uint64_t>(std::stoull(text), INT_MAX));
        else if (!text.empty() && std::filesystem::is_directory(text))
            options.project = text;
        else if (!text.empty())
            throw CLI::ValidationError("--inspect", "takes a port, not " + text);
    };
    run.add_option_function<std::string>("--inspect", take_port, "Serve the web inspector, and print its address")
        ->type_name("[PORT]")
        ->expected(0, 1);
    return run;
}

CLI::App& add_edit(CLI::App& app, EditOptions& options) {
    CLI::App& edit = *app.add_subcommand("edit", "Open the main scene in the web inspector, until Ctrl-C");
    add_project(edit, options.project);
    edit.add_option("--scene", options.scene, "Another scene or prefab of the project")->type_name("FILE");
    edit.add_option("--port", options.port, "On 127.0.0.1 (default: the first free one from 7420); 0 takes any")
        ->type_name("N")
        ->check(kWholeNumber);
    add_workers(edit, options.workers);
    return edit;
}

CLI::App& add_serve(CLI::App& app, ServeOptions& options) {
    CLI::App& serve = *app.add_subcommand("serve", "Run the server scripts, until Ctrl-C or Game.RequestQuit()");
    add_project(serve, options.project);
    serve.add_option("--workers", options.workers, "Threads that run jobs (default: one a core)")
        ->type_name("N")
        ->check(kWholeNumber);
    serve.add_option("--database", options.database, "Where the world is held: memory")->type_name("URL");
    serve.add_flag("--exit-when-idle", options.exit_when_idle,
                   "Shut down once no job, time event or suspended script is left");
    return serve;
}

int dispatch(int argc, char** argv) {
    CLI::App app("tutti runs a game's scripts on all cores.", "tutti");
    app.set_version_flag("--version", "tutti " TUTTI_VERSION);
    app.footer(kFooter);
    app.require_subcommand(0, 1);

    RunOptions options;
    const CLI::App& run_command = add_run(app, options);
    EditOptions edit_options;
    const CLI::App& edit_command = add_edit(app, edit_options);
    CLI::App& check_command =
        *app.add_subcommand("check", "Load every scene and script without running them, and report the problems");
    add_project(check_command, options.project);
    std::string script;
    CLI::App& schema_command = *app.add_subcommand("schema", "Print a script's functions and variables as JSON");
    add_project(schema_command, options.project);
    schema_command.add_option("SCRIPT", script, "The script's path within the project")->type_name("");
    ServeOptions serve_options;
    const CLI::App& serve_command = add_serve(app, serve_options);
    CLI::App& bake_command =
        *app.add_subcommand("bake", "Compile and check the server and client scripts without running them");
    add_project(bake_command, options.project);
    CLI::App& api_command = *app.add_subcommand("api", "Print what the server and client scripts can use, as Markdown");
    add_project(api_command, options.project);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& failure) {
        return app.exit(failure) == 0 ? Success : CannotStart;
    }
    if (run_command) return run(options);
    if (edit_command) return edit(edit_options);
    if (check_command) return check(options.project);
    if (serve_command) return serve(serve_options);
    if (bake_command) return bake(options.project);
    if (api_command) return api(options.project);
    if (schema_command && schema_command.count("DIR") > 0)
        return script.empty() ? schema(".", options.project) : schema(options.project, script);
    fmt::print(stderr, "{}", app.help());
    return CannotStart;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return dispatch(argc, argv);
    } catch (const tutti::LoadError& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "tutti: error: %s\n", failure.what());
    }
    return CannotStart;
}
