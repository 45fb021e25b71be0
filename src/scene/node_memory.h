#pragma once

#include <tutti/type_info.h>

#include <cstdlib>

namespace tutti {

/// Memory for node objects. Those of one type lie side by side, in the order that waves visit them, and each starts
/// its own cache line, so that neighbours on different lanes do not fight over one.
class NodeMemory {
public:
    void* take(const TypeInfo& type);
    void give_back(const TypeInfo& type, void* memory) { free_[type.index].push_back(memory); }

private:
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    std::vector<std::vector<void*>> free_; ///< By type.
    std::vector<std::unique_ptr<void, Free>> blocks_;
};

} // namespace tutti
