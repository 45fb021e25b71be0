// AngelScript's source pass takes any text, adds no line to it, and blames only lines that it has.
#include "angelscript/script_module.h"
#include "entity/declarations.h"
#include "server/api/api.h"
#include "target.h"

#include <algorithm>

namespace tutti::fuzz {
namespace {

/// A server's API, which takes far longer to make than a script does to lower.
struct Api {
    Api() {
        const std::vector<Declaration> declarations{{"Property Critter Server int32 Gold Mutable"},
                                                    {"Enum Rank Captain = 10"}};
        Diagnostics problems;
        read_declarations(declarations, catalog, problems);
        describe_api(catalog, {}, problems);
        require(problems.empty(), "the API has problems");
        scripts.emplace(catalog);
    }

    Names names;
    Catalog catalog{Side::Server, names};
    std::optional<as::ScriptModule> scripts;
};

void try_lowering(const SourceFile& file) {
    static Api api;
    const as::LoweredModule lowered = as::lower({&file, 1}, {Side::Server, api.catalog.types, api.scripts->engine()});
    const auto lines_of = [](const SourceFile& any) { return 1 + std::ranges::count(any.text, '\n'); };
    require(lines_of(lowered.files.front()) <= lines_of(file), "lines were added");
    for (const Diagnostic& problem : lowered.problems)
        require(problem.line >= 1 && problem.line <= lines_of(file), "no such line: " + to_string(problem));
}

} // namespace
} // namespace tutti::fuzz

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        tutti::fuzz::try_lowering({"a.fos", {data, data + size}});
    } catch (const tutti::LoadError&) {
        // It is past a limit.
    }
    return 0;
}
