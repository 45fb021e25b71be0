// What may be asked for at any time, but is done only when the phase ends.
#pragma once

#include <tutti/handle.h>

#include <variant>

namespace tutti::command {

struct Remove {
    NodeId node;
};
struct Depend {
    NodeId later, earlier;
    bool wanted = true;
};
struct ScaleTime {
    double scale = 1;
};
struct Pause {
    bool paused = true;
};
struct Quit {
    int code = 0;
};

using Any = std::variant<Remove, Depend, ScaleTime, Pause, Quit>;

} // namespace tutti::command
