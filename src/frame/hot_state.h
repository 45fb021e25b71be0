// The memory that compiled scripts read and write directly. A back end gives this very text to its own compiler,
// less the lines that start with # or name the namespace, so everything here is also C.
#pragma once

#include <stdint.h> // NOLINT(modernize-deprecated-headers)

namespace tutti {

// What Gate::owner holds, when it is not just the number of the node's lane.
enum {
    OwnerGuarded = 0x400, // The node's scripts run alone.
    OwnerNone = 0x800,    // No node has this slot.
    OwnerFrozen = 0x1000, // Plus the node's place in LaneState::frozen_reads.
    MostFrozen = 0x1000
};

// Decides, with one comparison, that a script may touch a node. Every other case is put to the Arbiter.
struct Gate {
    uint32_t stamp;    // The last call on the node's own lane that changed it.
    uint32_t instance; // The node's first script; 0 if it has none.
    uint16_t owner;
    bool watched; // Its transform is changed only by its setters.
};

// One script on one node.
struct Instance {
    uint64_t random; // The node's stream, kept by its first script.
    uint32_t node;
    uint32_t first;
    uint32_t next;
    uint32_t script;
    uint16_t phases;
    bool attached; // Its file has run without error.
    bool has_initial_values;
};

struct Times {
    double delta;
    double raw_delta;
    double frame;
    double uptime;
    double game_time; // The sum of the deltas of all frames that have ended.
    double fps;
    double scale;
    bool paused;
};

// A Node3D as the frame began: position, rotation and scale.
struct Pose {
    float local[10];
    float world[10];
    uint32_t generation; // 0 if there is no such node.
};

struct WorldState {
    struct Gate* gates; // By slot.
    struct Pose* poses; // By slot.
    struct Times time;
    bool watches_nodes; // Some node is watched although its type is not.
};

struct LaneState {
    struct Instance* instances;
    int32_t cursor;     // The entry of the batch that is being run.
    int32_t stamp_base; // Plus the cursor, this names the running call.
    int32_t running;    // The instance whose code is running.
    int32_t careful;    // If not 0, the running call's reads count as changes.
    int32_t changeable; // Nodes with this owner may be changed at once.
    uint8_t frozen_reads[MostFrozen];
};

} // namespace tutti
