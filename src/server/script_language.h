// All that the server knows of a script language.
#pragma once

#include "server/server_job.h"

#include <tutti/log.h>

namespace tutti {
inline namespace server {

/// How a slice ended.
enum class Ending : std::uint8_t { Returned, Suspended, Failed };

/// One call of a script function, with its stack. While it is suspended, it is the job that resumes it.
class Fiber : public ServerJob {
public:
    /// Runs one slice.
    virtual Ending execute() = 0;
    /// Makes the slice end as suspended, once the native function that it is in has returned.
    virtual void suspend() = 0;
    /// Makes `execute` return soon. Another thread calls it, and the fiber is never run again.
    virtual void abort() = 0;

    /// Of a first slice that did not suspend: writes back the `&` arguments, and the result if that is asked for.
    /// Throws Error if one is null.
    virtual void collect(std::span<Value> arguments, Value* result) = 0;
    /// The message of the exception that was thrown last.
    virtual std::string exception() const = 0;
    /// Adds its calls to the line's stack, and gives the line a place if it has none.
    virtual void trace(LogLine& line) const = 0;
    /// Gives back a fiber that has returned, for another call. One that has not is discarded.
    virtual void recycle(Worker& worker) = 0;

    EntitySet wanted() const final { return awaited_; }
    void run(Entry& entry, bool is_granted) final;

    /// Keeps the entities, for the job to want.
    void await(EntitySet entities);
    /// Throws Error if the cover that it last waited for could not be granted.
    void require_granted() const;

    Timespan delay{}; ///< Until it resumes, if it awaits no entities.

protected:
    ~Fiber() { await({}); }

private:
    std::vector<Entity*> awaited_;
    bool was_granted_ = true;
};

/// A project's scripts in one language, compiled for one side.
class Scripts {
public:
    virtual ~Scripts() = default;

    /// The global functions that the engine may call, in the order of the source.
    virtual std::span<const Ref<Callback>> functions() const = 0;
    virtual bool has_function(std::string_view name) const = 0;

    /// Gives the global variables their first values. Reports a failure, and returns whether there was none.
    virtual bool start(Worker& worker, std::size_t workers) = 0;
    /// Called when the modules have initialised.
    virtual void freeze_globals() = 0;
    /// Called by each worker now and then between jobs, and before it sleeps.
    virtual void collect_garbage(Worker& worker, bool is_idle) = 0;
    /// Nothing else holds a fiber or a callback any more.
    virtual void shut_down(Worker& worker) = 0;
};

/// What a language is given to compile.
struct Compilation {
    std::span<const SourceFile> files;
    Catalog& catalog;
    std::span<const std::string> mutable_namespaces;
    Diagnostics& problems;
};

struct Compiled {
    std::unique_ptr<Scripts> scripts; ///< Null if there were errors.
    /// Those that have a role or could be an init script, as far as errors let them be found.
    std::vector<ScriptFunction> functions;
    bool has_all_functions = true;
};

using Compiler = Compiled (*)(const Compilation&);

} // namespace server
} // namespace tutti
