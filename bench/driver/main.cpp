// Runs the sections that the command line picks. A wrong result fails the run; a missed goal is only reported.
#include "driver/scene.h"
#include "driver/sections/sections.h"

#include <thread>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace tutti::bench {
namespace {

std::vector<std::string> scene_names() {
    std::vector<std::string> names = workload_names();
    names.insert(names.end(), std::begin(kPairs), std::end(kPairs));
    return names;
}

std::string help_on_filters() {
    std::string text = "Sections:\n";
    for (const Section& section : kSections) text += fmt::format("  {:<13}{}\n", section.name, section.summary);
    return text + fmt::format("\nScenes: {}\n\nExample: ./dev bench ticks chaser", fmt::join(scene_names(), " "));
}

std::vector<std::string> filter_names() {
    std::vector<std::string> names = scene_names();
    for (const Section& section : kSections) names.emplace_back(section.name);
    return names;
}

/// Takes the names of sections out of `filters`, which leaves those of scenes.
std::vector<Section> take_sections(std::set<std::string>& filters) {
    std::vector<Section> sections;
    for (const Section& section : kSections)
        if (filters.erase(section.name)) sections.push_back(section);
    if (sections.empty()) sections.assign(std::begin(kSections), std::end(kSections));
    return sections;
}

int print_verdict(const Runner& runner) {
    if (runner.run_count() == 0) {
        fmt::print(stderr, "Those sections have none of those scenes.\n");
        return 2;
    }
    fmt::print("\n");
    for (const std::string& failure : runner.failures()) fmt::print("FAILED: {}\n", failure);
    if (!runner.failures().empty()) return 1;
    fmt::print("{} runs without a script error, trace flush or blacklisting. The runs of each scene reached the same "
               "values (largest relative difference: {:.2g}).\n",
               runner.run_count(), runner.largest_difference());
    return 0;
}

int run(int argc, char** argv) {
    Settings settings{.workers = static_cast<int>(std::thread::hardware_concurrency())};
    std::vector<std::string> filters;
    const CLI::Range positive(1, 1'000'000);

    CLI::App app("Compares tutti with a tuned Lua 5.4 host and plain C++, and its server with stock AngelScript.",
                 "./dev bench");
    app.footer(help_on_filters());
    app.option_defaults()->always_capture_default();
    app.add_option("filters", filters, "Sections and scenes to run; by default, all")
        ->check(CLI::IsMember(filter_names()).description(""))
        ->default_str("");
    app.add_option("--runs", settings.runs, "Runs to take the median of")->check(positive.description(""));
    app.add_option("--warmup", settings.warmup_frames, "Frames before the timing starts")
        ->check(CLI::Range(0, 1'000'000).description(""));
    app.add_option("--frames", settings.timed_frames, "Frames to time")->check(positive.description(""));
    app.add_option("--workers", settings.workers, "Threads of the parallel runs")->check(positive.description(""));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }

    settings.scenes.insert(filters.begin(), filters.end());
    const std::vector<Section> sections = take_sections(settings.scenes);
    Runner runner(settings);
    for (const Section& section : sections) section.run(runner);
    return print_verdict(runner);
}

} // namespace
} // namespace tutti::bench

int main(int argc, char** argv) {
    try {
        return tutti::bench::run(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "bench: {}\n", error.what());
        return 1;
    }
}
