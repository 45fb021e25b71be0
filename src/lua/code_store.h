#pragma once

#include "core/hash.h"
#include "core/project_files.h"
#include "source/source_pass.h"

#include <memory>
#include <set>

struct lua_State;

namespace tutti::lua {

/// A file after the source pass, ready for any lane.
struct Code {
    std::string path;
    std::string bytecode; ///< Empty if there are errors.
    LoweredSource facts;
    Diagnostics problems;
    int last_line = 0;
    // Whether it names what needs a record of each frame's start, which a world keeps only if some file does.
    bool takes_snapshots = false;
    bool searches_space = false;
};

/// Compiles each of a project's Lua files once. Its const functions may be used in a round.
class CodeStore {
public:
    CodeStore(const ProjectFiles& files, bool lockstep);

    const Code& script(const std::string& path) { return compile(path, false, scripts_); }
    /// Throws Error if there is no such module.
    const Code& module(std::string_view name);
    /// Null if `module` has not been asked for that name.
    const Code* find_module(std::string_view name) const;

    /// The key under which a file declares the function that starts at a line; empty if it does not.
    std::string_view function_at(std::string_view path, int line) const;

    /// `code`, and then every module that it requires at any depth.
    std::vector<const Code*> with_requirements(const Code& code);
    /// Whether a module's state changes after it has loaded.
    bool is_stateful(const Code& module) const;
    /// Compiles all of the project, to learn which files are modules and which of those others assign into.
    void survey();
    // After `survey`.
    /// A file's own problems, and the modules that it requires in vain.
    Diagnostics problems_of(const std::string& path);
    bool is_required(const std::string& path) const { return modules_.contains(path); }

private:
    static constexpr std::uintmax_t kLargestSource = 16U << 20U;

    const Code& compile(const std::string& path, bool is_module, TextMap<Code>& cache);
    std::string to_bytecode(const std::string& code, const std::string& path);

    const ProjectFiles& files_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> compiler_;
    TextMap<Code> scripts_, modules_; ///< By path.
    TextMap<const Code*> by_name_;
    std::set<const Code*> assigned_into_;
    bool lockstep_;
    bool is_surveyed_ = false;
};

} // namespace tutti::lua
