#pragma once

#include <tutti/log.h>
#include <tutti/registry.h>

#include <iosfwd>

namespace tutti {

class World;

enum class WorldKind : std::uint8_t {
    Game,
    Editor, ///< Paused: its nodes get only `load`, `init`, `editorTick`, `onReload`, `save` and `destroy`.
    Play,   ///< A game that was copied from an editor's world. See <tutti/workspace.h>.
};

struct WorldOptions {
    std::string scene; ///< Empty for the project's main scene.
    std::uint64_t seed = 0;
    double first_delta = 1.0 / 60; ///< What `Time.delta()` answers before the first frame.
    LogSink log = print_log;
    /// Called while the world is still empty: the place to listen for events that are sent as the scene starts.
    std::function<void(World&)> prepare;
    bool watch = false; ///< Each `step` begins with a `reload` of the files that have changed on disk.
    WorldKind kind = WorldKind::Game;
};

/// Calls and times are counted from the first frame on; the rest includes loading.
struct WorldStats {
    std::size_t nodes = 0; ///< Alive now.
    std::uint64_t script_errors = 0;
    std::uint64_t suspensions = 0;  ///< Calls that had to wait for another lane.
    std::uint64_t serial_calls = 0; ///< Calls that ran with the world to themselves.
    std::uint64_t parallel_calls = 0;
    double serial_seconds = 0;      ///< Of frames, the time that only one thread could work.
    double parallel_seconds = 0;    ///< The time of all lanes' jobs, added up.
    double longest_job_seconds = 0; ///< The time of each round's longest job, added up.

    std::size_t script_heap_bytes = 0; ///< In use now.
    std::uint64_t traces = 0;          ///< Paths through scripts that were compiled to machine code.
    std::uint64_t trace_flushes = 0;   ///< Times that a lane dropped all its machine code.
    std::uint64_t blacklistings = 0;   ///< Compilations that met code which the compiler has given up on.
};

/// A running tree of nodes, made by `Runtime::load`. One thread at a time may use it.
class World {
public:
    /// Shuts down, if that has not been done.
    virtual ~World() = default;

    /// Runs one frame that lasts `seconds`.
    virtual void step(double seconds) = 0;
    /// Gives every node its `onDisable` and `destroy`, children first, and empties the world.
    virtual void shutdown() = 0;

    /// Replaces the scene when the next frame to end does; `values` are as for `Node::create`. Global nodes stay.
    /// Throws Error if the file is wrong.
    virtual void change_scene(std::string_view scene, Table values) = 0;

    /// Swaps in the scripts, modules and `Data` assets among these files, if they have changed; not during a frame.
    /// One that is missing or empty is passed over. One that does not load is logged, and its old version stays.
    /// Throws Error if a path leaves the project.
    virtual void reload(const std::vector<std::string>& paths) = 0;

    /// The scene's root; null once it is removed.
    virtual Node* root() const = 0;
    /// Null once the node is gone.
    virtual Node* resolve(NodeId id) const = 0;
    /// The nodes that had a tag when the frame began, in uid order.
    virtual std::vector<Node*> tagged(std::string_view tag) const = 0;
    /// A file of the project. Throws Error if the path leaves it or the type's loader fails.
    virtual Asset load_asset(std::string_view path) = 0;

    /// Sends an event to its listeners, when the wave ends or else before the next frame. Throws Error if the name is
    /// that of a registered event type and the payload does not fit it.
    virtual void send(const std::string& event, const Table& payload) = 0;
    /// The listener has the world to itself.
    virtual void listen(const std::string& event, std::function<void(const Table&)> listener) = 0;
    /// The same, for a type that was registered with `Registry::event`.
    template <class Event>
    void send(Event event) {
        send(types().get<Event>().name, detail::read_record(types().get<Event>(), &event));
    }
    template <class Event>
    void listen(std::function<void(const Event&)> listener) {
        const TypeInfo& type = types().get<Event>();
        listen(type.name, [&type, listener = std::move(listener)](const Table& payload) {
            Event event{};
            detail::write_record(type, &event, payload);
            listener(event);
        });
    }

    /// This world's instance of a registered module. See <tutti/module.h>.
    virtual Module& module_of(const TypeInfo& type) = 0;
    template <class T>
    T& module() {
        return static_cast<T&>(module_of(types().get<T>()));
    }

    virtual WorldKind kind() const = 0;
    virtual const Registry& types() const = 0;
    /// The number of frames that have ended.
    virtual std::uint64_t frame() const = 0;
    /// This frame's length in game time.
    virtual double delta() const = 0;
    /// The code that a script gave to `toast.quit`, once one has.
    virtual std::optional<int> quit_code() const = 0;
    virtual WorldStats stats() const = 0;
};

/// Writes every node's fields and variables as JSON. Equal states give equal bytes.
void dump(World& world, std::ostream& out);

} // namespace tutti
