#include "server/bake.h"

#include "core/encoding.h"
#include "core/text.h"
#include "entity/declarations.h"
#include "jobs/pool.h"
#include "server/api/api.h"
#include "server/function_checks.h"

#include <algorithm>
#include <set>

namespace tutti {
inline namespace server {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& path) { return fs::is_regular_file(path) ? fs::absolute(path).parent_path() : path; }

std::string as_source(std::string_view bytes, const std::string& file) {
    refuse_utf16(bytes, file);
    if (bytes.find('\0') != std::string_view::npos) throw Error("the file is not text; save it as UTF-8");
    bytes = without_utf8_mark(bytes);
    if (bytes.starts_with("#!")) bytes.remove_prefix(std::min(bytes.find_first_of("\r\n"), bytes.size()));
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t end = 0; (end = bytes.find('\r')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
        text += bytes.substr(0, end);
        if (bytes.substr(end + 1, 1) != "\n") text += '\n';
    }
    return text += bytes;
}

std::vector<std::string> scripts_among(const std::vector<std::string>& paths, Diagnostics& problems) {
    std::vector<std::string> scripts;
    for (const std::string& path : paths) {
        const auto is = [&](std::string_view extension) { return ProjectFiles::has_extension(path, extension); };
        if (is(".cs")) problems.push_back({path, 0, "C# scripts are not supported"});
        if (is(".fos") || is(".as")) scripts.push_back(path);
    }
    return scripts;
}

std::vector<SourceFile> read_sources(const ProjectFiles& files, const std::vector<std::string>& scripts,
                                     Diagnostics& problems) {
    std::vector<SourceFile> sources;
    for (const std::string& script : scripts)
        ElementReader(script, problems).attempt(1, [&] {
            sources.push_back({script, as_source(files.read(script, ProjectFiles::kLargestScript), script)});
            if (const auto warning = find_foreign_encoding(sources.back().text, script)) problems.push_back(*warning);
        });
    return sources;
}

void check_mutable_namespaces(const Project& project, Diagnostics& problems) {
    const Element* table = project.document.find("script");
    const Element* list = table ? table->find("mutable_globals_allowed_namespaces") : nullptr;
    if (!list) return;
    for (const Element& name : list->children)
        if (name.scalar.as<std::string>().find_first_not_of(": ") == std::string::npos)
            problems.push_back(
                {kSettingsFile, name.line, "the unnamed namespace cannot be in mutable_globals_allowed_namespaces"});
}

/// Most problems are found on both sides. One that is not says where it is.
Diagnostics merge_sides(Diagnostics server, const Diagnostics& client) {
    std::set<std::pair<std::string_view, int>> places;
    std::set<std::string> said;
    Diagnostics client_only;
    for (const Diagnostic& problem : server) {
        if (problem.severity == Severity::Error) places.emplace(problem.file, problem.line);
        said.insert(to_string(problem));
    }
    for (Diagnostic problem : client) {
        if (places.contains({problem.file, problem.line}) || said.contains(to_string(problem))) continue;
        if (problem.severity == Severity::Error)
            problem.message += " (on the client; code for the server alone goes in #if SERVER)";
        client_only.push_back(std::move(problem));
    }
    std::ranges::move(client_only, std::back_inserter(server));
    return server;
}

void sort_and_unite(Diagnostics& problems) {
    std::ranges::stable_sort(problems, {}, [](const Diagnostic& each) { return std::tie(each.file, each.line); });
    problems.erase(std::unique(problems.begin(), problems.end()), problems.end());
}

} // namespace

Bake::Bake(const fs::path& path, const Extensions& extensions, Compiler compile) : project(folder_of(path)) {
    const std::vector<std::string> paths = project.files.list();
    const std::vector<SourceFile> sources = read_sources(
        project.files,
        fs::is_regular_file(path) ? std::vector{path.filename().string()} : scripts_among(paths, problems), problems);
    std::vector<Declaration> declarations;
    for (const std::string& text : extensions.declarations())
        declarations.push_back({text, {kHostFile, static_cast<int>(declarations.size()) + 1}});
    std::ranges::move(find_declarations(sources), std::back_inserter(declarations));

    const Catalogs catalogs{&server, &client};
    std::array<Diagnostics, 2> found;
    for (std::size_t side = 0; side < 2; ++side) read_declarations(declarations, *catalogs[side], found[side]);
    const std::vector<InitScriptUse> init_scripts = read_prototypes(project.files, paths, catalogs, problems);
    read_settings(project, catalogs, problems);
    check_mutable_namespaces(project, problems);

    Pool(1).for_each(2, [&](std::size_t side) {
        Catalog& catalog = *catalogs[side];
        describe_api(catalog, extensions, found[side]);
        Compiled compiled =
            compile({sources, catalog, project.settings.mutable_globals_allowed_namespaces, found[side]});
        check_functions(compiled, catalog, found[side]);
        if (catalog.side != Side::Server) return;
        check_init_scripts(compiled, init_scripts, found[side]);
        scripts = std::move(compiled.scripts);
    });
    std::ranges::move(merge_sides(std::move(found[0]), found[1]), std::back_inserter(problems));
    sort_and_unite(problems);
}

} // namespace server
} // namespace tutti
