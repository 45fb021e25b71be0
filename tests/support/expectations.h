// What the script tests of both halves share. README.md describes the comments that are read here.
#pragma once

#include "support/project.h"

#include <map>

namespace tutti::test {

/// What the comments in a test's files say.
class Expectations {
public:
    void read(const std::string& file, const std::string& source);

    bool empty() const { return output_.empty() && problems_.empty(); }
    /// The text of the marker `name: text`.
    std::string setting(const std::string& name, const std::string& usual) const;
    /// Fails the running test unless the log has all that is expected, and nothing else.
    void check(const Log& log) const;

private:
    struct Printed {
        std::string text;
        bool is_exact;

        bool matches(const std::string& printed) const;
    };
    /// A warning or error. Without a file it may come from anywhere.
    struct Problem {
        Severity severity;
        bool stops_load;
        std::string text, file;
        int line;

        bool matches(const LogLine& logged) const;
    };

    std::vector<Printed> output_;
    std::vector<Problem> problems_;
    std::map<std::string, std::string> settings_;
};

/// A reason why a project does not load or bake, as `Expectations::check` wants it.
LogLine refusal(const Diagnostic& problem);

/// Copies a test into the project: a folder as it is, and a file as `script_name`, beside its topic's `fixture/`.
Expectations install(const std::filesystem::path& test, const std::string& script_name, const Project& project);

/// Makes a test of each `<topic>/<behaviour>` in the folder.
bool register_scripts(const std::filesystem::path& folder, void (*run)(const std::filesystem::path& test));

} // namespace tutti::test
