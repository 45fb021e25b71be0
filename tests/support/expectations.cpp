#include "support/expectations.h"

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

bool has_fragments(const std::string& said, const std::string& fragments) {
    const std::string_view gap = " ... ";
    for (std::size_t from = 0, to = 0; to != std::string::npos; from = to + gap.size()) {
        to = fragments.find(gap, from);
        if (said.find(fragments.substr(from, to - from)) == std::string::npos) return false;
    }
    return true;
}

std::string comment_start(const std::string& file) {
    if (file.ends_with(".lua")) return "-- ";
    return file.ends_with(".fos") || file.ends_with(".as") ? "// " : "# ";
}

class ScriptTest : public testing::Test {
public:
    ScriptTest(fs::path path, void (*run)(const fs::path&)) : path_(std::move(path)), run_(run) {}

    void TestBody() override { run_(path_); }

private:
    fs::path path_;
    void (*run_)(const fs::path&);
};

} // namespace

bool Expectations::Printed::matches(const std::string& printed) const {
    return is_exact ? printed == text : has_fragments(printed, text);
}

bool Expectations::Problem::matches(const LogLine& logged) const {
    if (logged.severity != severity || (logged.sink == "load") != stops_load) return false;
    if (!file.empty() && (logged.file != file || logged.line != line)) return false;
    return has_fragments(logged.node + ": " + logged.text, text);
}

void Expectations::read(const std::string& file, const std::string& source) {
    std::istringstream lines(source);
    std::string text;
    for (int line = 1; std::getline(lines, text); ++line) {
        std::string rest;
        const auto has = [&](const std::string& marker) {
            const std::string whole = comment_start(file) + marker + ": ";
            const std::size_t at = text.find(whole);
            if (at != std::string::npos) rest = text.substr(at + whole.size());
            return at != std::string::npos;
        };
        if (has("expect")) output_.push_back({rest, true});
        if (has("expect like")) output_.push_back({rest, false});
        if (has("expect error")) problems_.push_back({Severity::Error, false, rest, file, line});
        if (has("expect warning")) problems_.push_back({Severity::Warning, false, rest, file, line});
        if (has("expect load error") || has("expect bake error"))
            problems_.push_back({Severity::Error, true, rest, file, line});
        if (has("expect error anywhere")) problems_.push_back({Severity::Error, false, rest, "", 0});
        if (has("expect warning anywhere")) problems_.push_back({Severity::Warning, false, rest, "", 0});
        for (const char* name : {"frames", "type", "workers", "world", "expect exit", "more problems"})
            if (has(name)) settings_[name] = rest;
    }
}

std::string Expectations::setting(const std::string& name, const std::string& usual) const {
    const auto found = settings_.find(name);
    return found == settings_.end() ? usual : found->second;
}

void Expectations::check(const Log& log) const {
    std::vector<std::string> printed;
    std::vector<Problem> missing = problems_;
    for (const LogLine& line : log.lines) {
        if (line.severity < Severity::Warning) {
            // The runtime's own remarks count only where the test asks for them.
            const bool is_wanted = std::ranges::count(output_, line.text, &Printed::text) > 0;
            if (line.sink != "tutti" || is_wanted) printed.push_back(line.text);
            continue;
        }
        const auto match = std::ranges::find_if(missing, [&](const Problem& it) { return it.matches(line); });
        if (match != missing.end())
            missing.erase(match);
        else if (!settings_.contains("more problems"))
            ADD_FAILURE() << "unexpected: " << to_string(line);
    }
    for (const Problem& problem : missing)
        ADD_FAILURE() << "missing: "
                      << to_string(Diagnostic{problem.file, problem.line, problem.text, problem.severity});

    // Two whole texts, so that a failure is shown as their difference.
    std::string actual, expected;
    for (const std::string& text : printed) actual += text + '\n';
    for (std::size_t at = 0; at < output_.size(); ++at)
        expected += (at < printed.size() && output_[at].matches(printed[at]) ? printed[at] : output_[at].text) + '\n';
    EXPECT_EQ(actual, expected);
    EXPECT_TRUE(actual != expected || printed.size() == output_.size()) << "one line was printed for several";
}

LogLine refusal(const Diagnostic& problem) {
    return {problem.severity, "load", "", problem.message, problem.file, problem.line};
}

Expectations install(const fs::path& test, const std::string& script_name, const Project& project) {
    Expectations expected;
    const auto add = [&](const std::string& name, const fs::path& file) {
        const std::string source = read_file(file);
        project.write(name, source);
        expected.read(name, source);
    };
    const bool is_folder = fs::is_directory(test);
    const fs::path folder = is_folder ? test : test.parent_path() / "fixture";
    if (fs::exists(folder))
        for (const fs::path& file : sorted(fs::recursive_directory_iterator(folder)))
            if (fs::is_regular_file(file)) add(file.lexically_relative(folder), file);
    if (!is_folder) add(script_name, test);
    return expected;
}

bool register_scripts(const fs::path& folder, void (*run)(const fs::path& test)) {
    for (const fs::path& topic : sorted(fs::directory_iterator(folder))) {
        if (!fs::is_directory(topic)) continue;
        for (const fs::path& path : sorted(fs::directory_iterator(topic)))
            if (path.filename() != "fixture")
                testing::RegisterTest(topic.filename().c_str(), path.stem().stem().c_str(), nullptr, nullptr,
                                      path.c_str(), 1, [=]() -> testing::Test* { return new ScriptTest(path, run); });
    }
    return true;
}

} // namespace tutti::test
