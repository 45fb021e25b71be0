#pragma once

#include "editor/stage.h"

#include <algorithm>
#include <deque>

namespace tutti {

/// The edits to a scene's text that can be undone and redone.
class History {
public:
    static constexpr std::size_t kMostSteps = 1000;

    enum class Direction : bool { Back, Forward };

    struct Swap {
        Tuning before, after;
    };
    struct Step {
        std::string label;
        std::string gesture; ///< Edits in a row with the same one are one step, unless it is empty.
        std::vector<SceneText::Splice> splices;
        /// All that it did to the world, if that was only to set values. It spares building the scene again.
        std::optional<std::vector<Swap>> swaps;

        void apply(SceneText& text, Direction direction) const {
            if (direction == Direction::Back)
                std::for_each(splices.rbegin(), splices.rend(), [&](const auto& splice) { text.undo(splice); });
            else
                for (const SceneText::Splice& splice : splices) text.redo(splice);
        }
    };

    void record(Step step) {
        const bool goes_on = !step.gesture.empty() && !next() && last() && last()->gesture == step.gesture;
        steps_.resize(done_);
        if (goes_on) {
            Step& whole = steps_.back();
            std::ranges::move(step.splices, std::back_inserter(whole.splices));
            if (!step.swaps) whole.swaps.reset();
            if (whole.swaps) std::ranges::move(*step.swaps, std::back_inserter(*whole.swaps));
        } else {
            steps_.push_back(std::move(step));
        }
        if (steps_.size() > kMostSteps) steps_.pop_front();
        done_ = steps_.size();
    }
    /// After a reload, what a value was is no guide to what the text would give.
    void forget_swaps() {
        for (Step& step : steps_) step.swaps.reset();
    }

    /// What an undo would undo; null if there is nothing.
    const Step* last() const { return done_ > 0 ? &steps_[done_ - 1] : nullptr; }
    const Step* next() const { return done_ < steps_.size() ? &steps_[done_] : nullptr; }
    void go(Direction direction) { direction == Direction::Back ? --done_ : ++done_; }

private:
    std::deque<Step> steps_;
    std::size_t done_ = 0;
};

} // namespace tutti
