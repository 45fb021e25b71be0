// Runs every test in the folders beside this file. README.md describes the comments that it reads.
#include "support/host_types.h"
#include "support/project.h"

#include <algorithm>
#include <sstream>

#include <gtest/gtest.h>

namespace tutti::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sorted(auto entries) {
    std::vector<fs::path> paths(begin(entries), end(entries));
    std::ranges::sort(paths);
    return paths;
}

/// A warning or error that a test expects. Without a file it may come from anywhere.
struct Problem {
    Severity severity;
    bool stops_load;
    std::string text, file;
    int line;

    bool matches(const LogLine& logged) const {
        if (logged.severity != severity || (logged.sink == "load") != stops_load) return false;
        if (!file.empty() && (logged.file != file || logged.line != line)) return false;
        const std::string said = logged.node + ": " + logged.text;
        const std::string_view gap = " ... ";
        for (std::size_t from = 0, to = 0; to != std::string::npos; from = to + gap.size()) {
            to = text.find(gap, from);
            if (said.find(text.substr(from, to - from)) == std::string::npos) return false;
        }
        return true;
    }
};

struct Expectations {
    std::vector<std::string> output;
    std::vector<Problem> problems;
    int frames = 1;
    std::string type = "Node3D";

    void read(const std::string& file, const std::string& source) {
        std::istringstream lines(source);
        std::string text;
        for (int line = 1; std::getline(lines, text); ++line) {
            std::string rest;
            const auto has = [&](const std::string& marker) {
                const std::string whole = (file.ends_with(".lua") ? "-- " : "# ") + marker + ": ";
                const std::size_t at = text.find(whole);
                if (at != std::string::npos) rest = text.substr(at + whole.size());
                return at != std::string::npos;
            };
            if (has("expect")) output.push_back(rest);
            if (has("frames")) frames = std::stoi(rest);
            if (has("type")) type = rest;
            if (has("expect error")) problems.push_back({Severity::Error, false, rest, file, line});
            if (has("expect warning")) problems.push_back({Severity::Warning, false, rest, file, line});
            if (has("expect load error")) problems.push_back({Severity::Error, true, rest, file, line});
            if (has("expect error anywhere")) problems.push_back({Severity::Error, false, rest, "", 0});
            if (has("expect warning anywhere")) problems.push_back({Severity::Warning, false, rest, "", 0});
        }
    }
};

struct Outcome {
    Log log;
    std::string dump;
};

Outcome play(const Project& project, int workers, int frames) {
    Outcome outcome;
    try {
        Runtime runtime(project.options(workers));
        register_host_types(runtime.types());
        const auto world = runtime.load(outcome.log.options());
        for (int frame = 0; frame < frames; ++frame) world->step(1.0 / 60);
        outcome.dump = dump_of(*world);
    } catch (const LoadError& failure) {
        for (const Diagnostic& problem : failure.diagnostics())
            outcome.log.lines.push_back({problem.severity, "load", "", problem.message, problem.file, problem.line});
    }
    return outcome;
}

void compare(const Log& log, Expectations expected) {
    std::vector<std::string> output;
    for (const LogLine& line : log.lines) {
        if (line.severity < Severity::Warning) {
            // The runtime's own remarks count only where the test asks for them.
            const bool is_wanted = std::ranges::count(expected.output, line.text) > 0;
            if (line.sink != "tutti" || is_wanted) output.push_back(line.text);
            continue;
        }
        const auto match = std::ranges::find_if(expected.problems, [&](const Problem& it) { return it.matches(line); });
        if (match == expected.problems.end())
            ADD_FAILURE() << "unexpected: " << to_string(line);
        else
            expected.problems.erase(match);
    }
    for (const Problem& problem : expected.problems)
        ADD_FAILURE() << "missing: "
                      << to_string(Diagnostic{problem.file, problem.line, problem.text, problem.severity});
    EXPECT_EQ(output, expected.output);
}

class ScriptTest : public testing::Test {
public:
    explicit ScriptTest(fs::path path) : path_(std::move(path)) {}

    void TestBody() override {
        const Project project{{"check.lua", read_file(SCRIPTS_FOLDER "/check.lua")}};
        Expectations expected;
        const auto add = [&](const std::string& name, const fs::path& file) {
            const std::string source = read_file(file);
            project.write(name, source);
            expected.read(name, source);
        };
        const bool is_folder = fs::is_directory(path_);
        const fs::path folder = is_folder ? path_ : path_.parent_path() / "fixture";
        if (fs::exists(folder))
            for (const fs::path& file : sorted(fs::recursive_directory_iterator(folder)))
                if (fs::is_regular_file(file)) add(file.lexically_relative(folder), file);
        if (!is_folder) add("main.lua", path_);
        if (!fs::exists(project.folder() / "scenes/main.toml"))
            project.write("scenes/main.toml", scene_with("main.lua", expected.type));
        ASSERT_FALSE(expected.output.empty() && expected.problems.empty()) << "nothing would show that the test ran";

        const Outcome alone = play(project, 0, expected.frames);
        compare(alone.log, expected);
        const Outcome pooled = play(project, 3, expected.frames);
        EXPECT_EQ(pooled.log.text(), alone.log.text());
        EXPECT_EQ(pooled.dump, alone.dump);
    }

private:
    fs::path path_;
};

bool register_scripts() {
    for (const fs::path& topic : sorted(fs::directory_iterator(SCRIPTS_FOLDER))) {
        if (!fs::is_directory(topic)) continue;
        for (const fs::path& path : sorted(fs::directory_iterator(topic)))
            if (path.filename() != "fixture")
                testing::RegisterTest(topic.filename().c_str(), path.stem().stem().c_str(), nullptr, nullptr,
                                      path.c_str(), 1, [path]() -> testing::Test* { return new ScriptTest(path); });
    }
    return true;
}

const bool kRegistered = register_scripts();

} // namespace
} // namespace tutti::test
