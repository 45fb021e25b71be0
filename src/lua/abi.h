// How a lane's Lua calls C++ without leaving compiled code. Like hot_state.h, this is also read as C by LuaJIT.
//
// None of these functions throws or runs a script: LuaJIT cannot unwind through them, and crashes if one of them
// enters the state that called it.
#pragma once

#include <stdint.h> // NOLINT(modernize-deprecated-headers)

namespace tutti::lua {

// One value on its way to Lua. A table is followed by its items, and then by its keys and values in turn.
struct Cell {
    double number; // Also a bool, an asset's uid, or whether a node exists.
    const char* text;
    float floats[4];
    int32_t kind;
    uint32_t size;    // Of a string, or of a table's items; or a node's slot.
    uint32_t entries; // Of a table; or a node's generation.
};

enum { MostCaptures = 32, CapturedPosition = -1 };

struct Capture {
    int32_t start;  // From 0.
    int32_t length; // Or CapturedPosition.
};

struct Match {
    struct Capture whole;
    int32_t count;
    struct Capture captures[MostCaptures];
};

// How a pattern is read: as mere text, or as find, match and gmatch do.
enum { SearchText, SearchFind, SearchMatch, SearchEach };

// What Port::age holds. See watchdog.h.
enum { AgeOverdue = -1, AgeNew, AgeSeen, AgeDue };

// What a function that gives a count returns after sending an error instead: its own, a script's, or a Runaway.
enum { FailedInEngine = -1, FailedInScript = -2, FailedAsRunaway = -3 };

struct Port {
    const uint32_t* entries;  // Of the batch that is being run.
    const struct Cell* cells; // What C++ last sent.
    const uint32_t* found;    // The slots that find_tagged found.
    double number;            // What read_number read.
    void* direct_cells;       // The arguments and result of a direct call.
    int16_t age[1];           // Narrow, so that the compiler knows that no store to a field changes it.
    int32_t turn;             // Counts the turns of all loops.
    int32_t zero;
    uint32_t traces;
    uint32_t flushes;
    uint32_t blacklistings;
    struct Match match;   // What find_pattern found.
    const char* replaced; // What replace_pattern made.
    uint32_t replaced_size;
};

enum { FindAll, FindWithin, FindNearest };

struct Natives {
    void (*push_nil)(struct Port* port);
    void (*push_bool)(struct Port* port, bool flag);
    void (*push_number)(struct Port* port, double number);
    void (*push_string)(struct Port* port, const char* text, uint32_t size);
    void (*push_floats)(struct Port* port, int32_t kind, float x, float y, float z, float w);
    void (*push_node)(struct Port* port, uint32_t slot, uint32_t generation);
    void (*push_asset)(struct Port* port, double uid);
    // Gathers what was pushed last: the items, and then keys and values in turn.
    void (*push_table)(struct Port* port, uint32_t items, uint32_t entries);
    // An error may have cut a request short.
    void (*drop_pushed)(struct Port* port);

    // Runs a service on all that has been pushed. Returns how many values it sent.
    int32_t (*serve)(struct Port* port, int32_t service, uint32_t slot, int32_t index);
    // These make a DirectCall. They return whether it has a result.
    int32_t (*call_direct)(struct Port* port, uint32_t slot, int32_t method);
    int32_t (*call_module_direct)(struct Port* port, uint32_t unused, int32_t method);
    int32_t (*set_direct)(struct Port* port, uint32_t slot, int32_t field);
    // Returns a Verdict.
    int32_t (*request)(struct Port* port, uint32_t slot, int32_t intent, int32_t reach);
    void (*check_touch)(struct Port* port, uint32_t slot, bool changes);

    bool (*exists)(struct Port* port, uint32_t slot, uint32_t generation);
    int32_t (*lane_of)(struct Port* port, uint32_t slot);
    uint32_t (*type_of)(struct Port* port, uint32_t slot);
    double (*address_of)(struct Port* port, uint32_t slot);
    // The lane has made a reference to this node, and must be told when it goes.
    void (*note_reference)(struct Port* port, uint32_t slot);
    int32_t (*offset_of)(struct Port* port, uint32_t slot, int32_t field);

    // Returns how many it found, or -1 if the world does not follow positions yet.
    int32_t (*find_tagged)(struct Port* port, int32_t how, const char* tag, uint32_t size, float x, float y, float z,
                           double radius);

    // See patterns.h.
    int32_t (*find_pattern)(struct Port* port, int32_t how, const char* text, uint32_t size, const char* pattern,
                            uint32_t pattern_size, int32_t from, int32_t previous_end);
    int32_t (*replace_pattern)(struct Port* port, const char* text, uint32_t size, const char* pattern,
                               uint32_t pattern_size, const char* replacement, uint32_t replacement_size, int32_t most);

    // See alarms.h.
    uint32_t (*set_alarm)(struct Port* port, uint32_t slot, bool in_frames, double delay);
    bool (*is_ringing)(struct Port* port, uint32_t alarm);
    bool (*repeat_alarm)(struct Port* port, uint32_t alarm, double period);
    void (*drop_alarm)(struct Port* port, uint32_t alarm);
    bool (*is_active)(struct Port* port, uint32_t slot);

    // Short cuts to a variable that holds a number, in the first script of a node on another lane.
    bool (*read_number)(struct Port* port, uint32_t slot, const char* name, uint32_t size);
    bool (*write_number)(struct Port* port, uint32_t slot, const char* name, uint32_t size, double number);
};

} // namespace tutti::lua
