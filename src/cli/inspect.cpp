// The commands that look at a project without running it.
#include "commands.h"

#include <tutti/physics.h>
#include <tutti/tutti.h>

#include <algorithm>

#include <fmt/core.h>

namespace tutti::cli {
namespace {

void print(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems) fmt::print(stderr, "{}\n", to_string(problem));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

int conclude(const Diagnostics& problems) {
    print(problems);
    const auto errors = static_cast<std::size_t>(std::ranges::count(problems, Severity::Error, &Diagnostic::severity));
    if (problems.empty())
        fmt::print("No problems found.\n");
    else if (errors == 0)
        fmt::print("Passed, with {}.\n", counted(problems.size(), "warning"));
    else
        fmt::print("Failed, with {}.\n", counted(errors, "error"));
    return errors > 0 ? ScriptFailed : Success;
}

} // namespace

int check(const std::string& project) {
    Runtime runtime({.project = project, .workers = 0});
    add_physics(runtime.types());
    return conclude(runtime.check());
}

int bake(const std::string& project) { return conclude(tutti::bake({.project = project})); }

int api(const std::string& project) {
    try {
        fmt::print("{}", api_reference({.project = project}));
        return Success;
    } catch (const BakeError& failure) {
        print(failure.diagnostics());
        return ScriptFailed;
    }
}

int schema(const std::string& project, const std::string& script) {
    Runtime runtime({.project = project, .workers = 0});
    add_physics(runtime.types());
    Diagnostics warnings;
    try {
        fmt::print("{}", to_json(runtime.schema(script, &warnings)));
    } catch (const LoadError& failure) {
        print(failure.diagnostics());
        return std::filesystem::exists(std::filesystem::path(project) / failure.diagnostics().front().file)
                   ? ScriptFailed
                   : CannotStart;
    }
    print(warnings);
    return Success;
}

} // namespace tutti::cli
