#pragma once

#include "frame/wave.h"

namespace tutti {

inline constexpr std::array kFramePhases{Phase::EarlyTick, Phase::Tick, Phase::PhysicsTick, Phase::PostPhysics,
                                         Phase::LateTick,  Phase::End,  Phase::EditorTick};

/// The waves of each per-frame phase. It is edited in place, so a frame pays only for the nodes that changed.
///
/// Batches keep their shape while a phase runs. A node that must stop at once leaves holes, and everything else
/// waits for `refresh`.
class Schedule {
public:
    using Waves = std::map<std::uint32_t, Wave>;

    Schedule(Roster& roster, const Batcher& batcher) : roster_(roster), batcher_(batcher) {}

    /// At the next refresh, the node's calls are arranged anew from its Actor.
    void revisit(Slot slot);
    /// Skips the node's calls from now on, or makes them again, to match `Actor::active`.
    void follow_activity(Slot slot);
    /// Not while a phase runs.
    void erase(Slot slot);
    void refresh();

    Waves& waves(Phase phase) { return phases_[static_cast<std::size_t>(phase)]; }

private:
    /// Where one of a node's calls stands.
    struct Seat {
        Batch* batch = nullptr;
        std::uint32_t wave = 0;
        std::uint32_t index = 0;
        std::uint32_t entry = 0;
        std::uint32_t next = 0;
    };
    struct Booking {
        std::uint32_t first_seat = 0;
        bool stale = false;
    };

    void seat(Slot slot);
    void vacate(Slot slot);
    void compact(Batch& batch, std::uint32_t wave);

    Roster& roster_;
    const Batcher& batcher_;
    std::array<Waves, kPhaseCount> phases_;
    Slab<Seat> seats_;
    std::vector<Booking> bookings_; ///< By slot.
    std::vector<Slot> stale_;
};

} // namespace tutti
