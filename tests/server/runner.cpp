// Runs every test in scripts/. README.md describes the comments that it reads.
#include "server/host.h"
#include "support/expectations.h"

#include <algorithm>
#include <sstream>

#include <gtest/gtest.h>

namespace tutti::test {
namespace {

void serve(const Project& project, int workers, const Expectations& expected, const Diagnostics& bake_warnings) {
    SCOPED_TRACE("workers: " + std::to_string(workers));
    Host host(project.folder(), workers);
    EXPECT_EQ(host.run() ? "success" : "failure", expected.setting("expect exit", "success"));
    std::erase_if(host.log.lines, [&](const LogLine& line) {
        return std::ranges::count(bake_warnings, Diagnostic{line.file, line.line, line.text, line.severity}) > 0;
    });
    expected.check(host.log);
}

void run_script(const std::filesystem::path& test) {
    const Project project;
    const Expectations expected = install(test, test.filename(), project);
    ASSERT_FALSE(expected.empty()) << "nothing would show that the test ran";
    if (read_file(project.folder() / test.filename()).find("Kit::") != std::string::npos)
        project.write("kit.fos", read_file(SCRIPTS_FOLDER "/kit.fos"));
    lift_time_limit(project);

    const Diagnostics problems = bake(Host(project.folder(), 1).options);
    if (has_errors(problems)) {
        Log errors;
        for (const Diagnostic& problem : problems)
            if (problem.severity == Severity::Error) errors.lines.push_back(refusal(problem));
        return expected.check(errors);
    }
    std::istringstream counts(expected.setting("workers", "1 4"));
    for (int workers = 0; counts >> workers;) serve(project, workers, expected, problems);
    EXPECT_TRUE(counts.eof()) << "`workers:` takes numbers";
}

const bool kRegistered = register_scripts(SCRIPTS_FOLDER, run_script);

} // namespace
} // namespace tutti::test
