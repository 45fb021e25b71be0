#include "session.h"

#include <random>

#include <fmt/format.h>

namespace tutti::inspector {
namespace {

using namespace std::chrono_literals;

// A frame earns errands a share of its own time, or if that is very little, a far smaller share of the clock's.
constexpr int kFramePerCredit = 50, kPeriodPerCredit = 500;
constexpr auto kMostCredit = 2ms;
constexpr auto kLongestDeferral = 1s;

} // namespace

std::string random_text() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

Session::Session(Simulation& world, Editor* editor)
    : setup(world.setup), editor(editor), run(random_text()), defaults(setup), world_(world) {
    if (seat()) throw Error("this world has an inspector already");
    seat() = this;
}

Session::~Session() {
    seat() = nullptr;
    Simulation& shown = stage().world;
    shown.tree.touched = nullptr;
    shown.runner.profile = nullptr;
}

Stage Session::stage() {
    if (!editor) return {world_, no_cast_};
    const Stage now = editor->stage();
    if (std::exchange(stage_number_, editor->stage_number()) != stage_number_) {
        world_.tree.touched = nullptr;
        tree_feed.start_over(now.world.tree);
        tuned.clear();
        is_paused_ = false;
        frames_allowed_ = 0;
    }
    return now;
}

void Session::stop(bool keeps_tuned) {
    const std::vector<Tuning> kept = keeps_tuned ? tuned : std::vector<Tuning>();
    editor->stop();
    editor->keep(kept);
}

bool Session::can_afford(Clock::time_point asked) const {
    return has_spare_time_ || is_paused_ || is_editing() || credit_ >= 0s || Clock::now() - asked > kLongestDeferral;
}

void Session::serve_until(Clock::time_point deadline) {
    stage().world.require_idle("inspected");
    const Scoped spare(has_spare_time_, true);
    do {
        errands.serve();
    } while (errands.await(deadline));
}

bool Session::before_frame() {
    if (!errands.empty()) {
        const Clock::time_point start = Clock::now();
        errands.serve();
        // A long command, or a debt that was run up while paused, should not starve the view.
        credit_ = std::max<Clock::duration>(credit_ - (Clock::now() - start), -2 * kMostCredit);
    }
    Simulation& world = stage().world;
    if (is_paused_ && frames_allowed_ == 0) return false;
    if (is_paused_) --frames_allowed_;
    if (std::exchange(wants_profile_, false) || is_paused_)
        world.runner.profile = &profile_.emplace(world.roster.lanes().size());
    const Clock::time_point now = Clock::now();
    period_ = now - std::exchange(frame_start_, now);
    return true;
}

void Session::after_frame() {
    const Clock::duration elapsed = Clock::now() - frame_start_;
    credit_ = std::min<Clock::duration>(credit_ + std::max(elapsed / kFramePerCredit, period_ / kPeriodPerCredit),
                                        kMostCredit);
    frame_seconds[frames++ % kMostFrameTimes] = std::chrono::duration<float>(elapsed).count();

    Simulation& world = stage().world;
    tree_feed.trim(world.tree);
    if (std::exchange(world.runner.profile, nullptr))
        timed = std::make_shared<TimedFrame>(TimedFrame{world.frame(), profile_->now(), profile_->spans()});

    if (!editor || !editor->playing() || !world.quit_code() || is_paused_) return;
    // What was tuned waits for the user's word.
    world.journal.write({Severity::Info, "tutti", {}, "the game has quit"});
    world.journal.flush();
    is_paused_ = true;
    if (tuned.empty()) editor->stop();
}

} // namespace tutti::inspector
