#include "frame/schedule.h"

namespace tutti {

void Schedule::revisit(Slot slot) {
    if (slot >= bookings_.size()) bookings_.resize(slot + 1);
    if (!std::exchange(bookings_[slot].stale, true)) stale_.push_back(slot);
}

void Schedule::follow_activity(Slot slot) {
    revisit(slot);
    for (std::uint32_t id = bookings_[slot].first_seat; id; id = seats_[id].next)
        seats_[id].batch->entries[seats_[id].index] = roster_[slot].active ? seats_[id].entry : 0;
}

void Schedule::erase(Slot slot) {
    if (slot < bookings_.size()) vacate(slot);
}

void Schedule::refresh() {
    for (const Slot slot : stale_) {
        bookings_[slot].stale = false;
        vacate(slot);
        if (roster_[slot].active && !roster_[slot].newborn) seat(slot);
    }
    stale_.clear();
}

void Schedule::seat(Slot slot) {
    const Actor& actor = roster_[slot];
    for (const Phase phase : kFramePhases) {
        if ((actor.phases & mask_of(phase)) == 0) continue;
        batcher_.for_each_call(slot, phase, [&](const Batch& pattern, std::uint32_t entry) {
            Batch& batch = waves(phase)[actor.wave].batch_like(pattern);
            std::uint32_t& first = bookings_[slot].first_seat;
            first = seats_.add({&batch, actor.wave, batch.size(), entry, first});
            batch.seats.push_back(first);
            batch.append(entry);
        });
    }
}

void Schedule::vacate(Slot slot) {
    for (std::uint32_t id = std::exchange(bookings_[slot].first_seat, 0); id;) {
        const Seat seat = seats_[id];
        seats_.release(std::exchange(id, seat.next));
        Batch& batch = *seat.batch;
        batch.entries[seat.index] = batch.seats[seat.index] = 0;
        if (4 * ++batch.vacated > batch.size()) compact(batch, seat.wave);
    }
}

void Schedule::compact(Batch& batch, std::uint32_t wave) {
    std::uint32_t kept = 0;
    for (std::uint32_t index = 0; index < batch.size(); ++index) {
        if (!batch.seats[index]) continue;
        seats_[batch.seats[index]].index = kept;
        batch.seats[kept] = batch.seats[index];
        batch.entries[kept++] = batch.entries[index];
    }
    batch.seats.resize(kept);
    batch.entries.resize(kept + 1);
    batch.entries.back() = batch.vacated = 0;
    if (kept > 0) return;

    Waves& all = waves(batch.phase);
    all[wave].erase(batch);
    if (all[wave].empty()) all.erase(wave);
}

} // namespace tutti
