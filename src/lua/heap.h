#pragma once

#include "core/fast_heap.h"

#include <cstdint>

namespace tutti::lua {

/// The memory of one Lua state.
///
/// The limit is on live data, and LuaJIT cannot collect garbage in the midst of an allocation. So passing the limit
/// only raises an alarm, for the Warden to look into. Blocks are refused much further on.
class Heap {
public:
    /// `age` is the lane's `Port::age`, which is raised with the alarm.
    Heap(std::size_t limit, std::int16_t& age) : limit(limit), alarm_at(limit), age_(age) {}

    /// A `lua_Alloc`, whose first argument is a Heap.
    static void* reallocate(void* heap, void* block, std::size_t old_size, std::size_t size) noexcept;
    std::size_t bytes() const { return bytes_; }
    bool is_alarmed() const { return bytes_ > alarm_at; }

    const std::size_t limit;
    std::size_t alarm_at;
    /// Set only while a script may be running. Outside a protected call, a refusal would end the process.
    bool may_refuse = false;

private:
    bool admits(std::size_t growth);

    FastHeap heap_ = fast_heap();
    std::size_t bytes_ = 0;
    std::int16_t& age_;
};

} // namespace tutti::lua
