// All that the frame knows about a script language.
#pragma once

#include "reflect/script.h"

#include <tutti/world.h>

namespace tutti {

struct Lane;

/// A script on a node: an index into its lane's instances. 0 is none.
using InstanceId = std::uint32_t;

/// A list of calls of one kind. Unless that says otherwise, the entries are instances of one script.
struct Calls {
    enum class Kind : std::uint8_t {
        Attach, ///< Runs the file, applies the initial values, and fills in the Instance.
        Phase,
        Message, ///< Entries name messages of the Mail.
        Alarm,   ///< Entries name alarms.
        Reload,  ///< Gives an attached instance the script's new code, and then applies the initial values.
    };

    Kind kind = Kind::Phase;
    Phase phase = Phase::Load;
    const Script* script = nullptr;
    std::span<const std::uint32_t> entries; ///< 0 is a hole, and the last entry is always one.
    std::span<const std::uint32_t> nodes;   ///< Whose each entry is, where there is no script to tell.
};

/// A script's error on its way through C++, to the script or host that made the call.
class ScriptError : public Error {
public:
    ScriptError(const std::string& message, Value raised, std::string file, int line, std::string stack)
        : Error(message), raised(std::move(raised)), file(std::move(file)), line(line), stack(std::move(stack)) {}

    Value raised; ///< What the script gave to `error`.
    std::string file;
    int line;
    std::string stack;
};

/// One interpreter. It is used by one thread at a time, and may be entered again while a script of its own is running.
class ScriptLane {
public:
    virtual ~ScriptLane() = default;

    /// Makes the calls from `first` on, logging those that fail. Returns the entry whose call is suspended, if one is.
    virtual std::optional<std::size_t> run(const Calls& calls, std::size_t first) = 0;
    /// Runs the suspended call to its end.
    virtual void finish_suspended() = 0;

    // These act on `first` and the scripts after it on its node. They need the world to themselves, and throw Error.

    /// Calls each script's function of that name. Gives the last one's results, or nothing if none has it.
    virtual std::optional<Values> call(InstanceId first, std::string_view name, std::span<const Value> arguments) = 0;
    /// Nothing if no script has the variable.
    virtual std::optional<Value> get(InstanceId first, std::string_view path) = 0;
    virtual bool set(InstanceId first, std::string_view path, const Value& value) = 0;

    /// The values of one script's exported variables, in the order of its schema.
    virtual Values variables(InstanceId instance) = 0;

    /// `WorldState::watches_nodes` has been set. Needs the world to itself.
    virtual void begin_watching() = 0;

    /// Told just before nodes are erased, so that references to them stop working. `instances` are this lane's.
    virtual void forget(std::span<const NodeId> nodes, std::span<const InstanceId> instances) = 0;
};

/// What has changed on disk.
struct FileChanges {
    std::vector<std::string> files; ///< Of any kind.
    std::vector<Asset> data;        ///< These have their new contents already.
};

class ScriptLanguage {
public:
    virtual ~ScriptLanguage() = default;

    /// Fills in a script of which only the path and index are known. Needs the world to itself.
    virtual void load(Script& script) = 0;
    /// Takes in those changes that load, and logs the rest. Returns the new versions of the scripts that they affect,
    /// whose instances are then each due a `Reload` call. Only between frames.
    virtual std::vector<Script> revise(const FileChanges& changes) = 0;
    /// Has scripts load from the texts that another world runs, whatever is on disk now. Before any has loaded.
    virtual void adopt_sources(const ScriptLanguage& other) = 0;
    /// The project's files that are meant to be attached to nodes.
    virtual std::vector<std::string> list_scripts() = 0;
    /// May be called for several lanes at once.
    virtual std::unique_ptr<ScriptLane> make_lane(Lane& lane) = 0;

    virtual void end_frame() = 0;
    virtual void add_to(WorldStats& stats) const = 0;
};

} // namespace tutti
