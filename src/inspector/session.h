#pragma once

#include "editor/editor.h"
#include "errands.h"
#include "tree_feed.h"

namespace tutti::inspector {

/// The inspector's state on the world's side. But for `errands` and `setup`, only the world's thread uses it.
class Session final : Spectator {
public:
    struct TimedFrame {
        std::uint64_t number = 0;
        double seconds = 0;
        std::vector<FrameProfile::Span> spans;
    };
    static constexpr std::size_t kMostFrameTimes = 600;

    /// `editor` is null for a game, and otherwise `world` is its editor's.
    Session(Simulation& world, Editor* editor);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    void serve_until(Clock::time_point deadline);

    /// The world that is shown now.
    Stage stage();
    bool is_editing() const { return editor && !editor->playing(); }
    /// Whether an errand that grows with the world should be done now. Over time such errands get a small share of
    /// what the frames take, or all that they like of time that the host has to spare.
    bool can_afford(Clock::time_point asked) const;

    /// Ends the play.
    void stop(bool keeps_tuned);
    void pause(bool paused) { is_paused_ = paused; }
    bool is_paused() const { return is_paused_; }
    /// Lets one more frame through while paused, and times it.
    void allow_frame() { ++frames_allowed_; }
    void time_next_frame() { wants_profile_ = true; }

    const Simulation::Setup setup;
    Editor* const editor;
    const std::string run; ///< Tells this process from the one before.
    Errands errands;
    Defaults defaults;
    TreeFeed tree_feed;
    std::vector<Tuning> tuned; ///< In this play.
    std::uint64_t commands = 0;
    std::uint64_t frames = 0;                           ///< Of all worlds shown.
    std::array<float, kMostFrameTimes> frame_seconds{}; ///< A ring.
    std::shared_ptr<const TimedFrame> timed = std::make_shared<TimedFrame>();

private:
    bool before_frame() override;
    void after_frame() override;
    Spectator*& seat() const { return editor ? editor->spectator : world_.spectator; }

    Simulation& world_;
    const Cast no_cast_;
    std::uint64_t stage_number_ = 0;
    bool is_paused_ = false, has_spare_time_ = false, wants_profile_ = false;
    std::uint64_t frames_allowed_ = 0;
    Clock::duration credit_{}, period_{};
    Clock::time_point frame_start_;
    std::optional<FrameProfile> profile_;
};

/// 128 bits that cannot be guessed, in hexadecimal.
std::string random_text();

} // namespace tutti::inspector
