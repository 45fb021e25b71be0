#pragma once

#include "core/hash.h"
#include "core/project_files.h"
#include "source/source_pass.h"

#include <map>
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
    bool reads_data = false; ///< It names an asset's `data`.
};

/// Compiles each of a project's Lua files once. Its const functions may be used in a round. A copy is cheap, and
/// shares the code that neither has replaced.
class CodeStore {
public:
    CodeStore(const ProjectFiles& files, bool lockstep);

    const Code& script(const std::string& path) { return compile(path, false, scripts_); }
    /// Null if `script` has not been asked for it.
    const Code* find_script(std::string_view path) const;
    /// Throws Error if there is no such module.
    const Code& module(std::string_view name);
    /// Null if `module` has not been asked for that name.
    const Code* find_module(std::string_view name) const;
    const Code* find_module_file(std::string_view path) const;

    /// The key under which a file declares the function that starts at a line; empty if it does not.
    std::string_view function_at(std::string_view path, int line) const;

    /// `code`, and then the modules that it requires at any depth and that keep state or need a record of each frame.
    std::vector<const Code*> notable_parts(const Code& code);
    /// Whether a module's state changes after it has loaded.
    bool is_stateful(const Code& module) const;
    /// Compiles all of the project, to learn which files are modules and which of those others assign into.
    void survey();
    // After `survey`.
    /// A file's own problems, and the modules that it requires in vain.
    Diagnostics problems_of(const std::string& path);
    bool is_required(const std::string& path) const { return modules_.contains(path); }

    /// The text that a file was compiled from; null if it has not been read.
    const std::string* source_of(const std::string& path) const;
    void adopt_sources(const CodeStore& other) { sources_ = other.sources_; }
    /// A name that a module has been required by; empty if there is none.
    std::string module_name(const std::string& path) const;
    /// Every file that has been compiled and meets the test.
    std::set<std::string> files_where(const std::function<bool(const Code&)>& test) const;
    /// These files, and those that require one of them at any depth.
    std::set<std::string> with_dependants(std::set<std::string> paths) const;
    /// Compiles `stale` again, which must include its dependants: from `texts`, or else from the text it had.
    void recompile(const std::set<std::string>& stale, const std::map<std::string, std::string>& texts);

private:
    using Cache = TextMap<std::shared_ptr<Code>>;

    using Links = std::unordered_map<const Code*, std::vector<const Code*>>;
    struct Unfinished {
        Code* code;
        bool is_module;
    };

    /// Null if there is no such file.
    const Code* try_module(std::string_view name);
    const Code& compile(const std::string& path, bool is_module, Cache& cache);
    void finish_last();
    const std::string& read(const std::string& path);
    bool exists(const std::string& path) const { return sources_.contains(path) || files_->exists(path); }
    void note_assignments(const Code& code);
    Links trace_notable_modules() const;
    std::string to_bytecode(const std::string& code, const std::string& path);

    const ProjectFiles* files_;
    std::shared_ptr<lua_State> compiler_;
    TextMap<std::shared_ptr<const std::string>> sources_;
    Cache scripts_, modules_; ///< By path.
    TextMap<const Code*> by_name_;
    std::set<const Code*> assigned_into_;
    std::optional<Links> notable_parts_; ///< Dropped when anything is compiled.
    std::vector<Unfinished> unfinished_; ///< Each requires the next.
    int depth_ = 0;                      ///< How many of those are on the call stack.
    bool lockstep_;
    bool is_surveyed_ = false;
};

} // namespace tutti::lua
