#pragma once

#include "editor/scene_text.h"

#include <deque>

namespace tutti {

/// The edits to a scene's text that can be undone and redone.
class History {
public:
    static constexpr std::size_t kMostSteps = 1000;

    struct Step {
        std::string label;
        std::string gesture; ///< Edits in a row with the same one are one step, unless it is empty.
        std::vector<SceneText::Splice> splices;

        void undo(SceneText& text) const {
            for (auto splice = splices.rbegin(); splice != splices.rend(); ++splice) text.undo(*splice);
        }
        void redo(SceneText& text) const {
            for (const SceneText::Splice& splice : splices) text.redo(splice);
        }
    };

    void record(std::string label, std::string gesture, SceneText::Splice splice) {
        if (splice.before.empty() && splice.after.empty()) return;
        const bool goes_on = !gesture.empty() && !next() && last() && last()->gesture == gesture;
        steps_.resize(done_);
        if (!goes_on) steps_.push_back({std::move(label), std::move(gesture)});
        steps_.back().splices.push_back(std::move(splice));
        if (steps_.size() > kMostSteps) steps_.pop_front();
        done_ = steps_.size();
    }

    /// What an undo would undo; null if there is nothing.
    const Step* last() const { return done_ > 0 ? &steps_[done_ - 1] : nullptr; }
    const Step* next() const { return done_ < steps_.size() ? &steps_[done_] : nullptr; }
    void go_back() { --done_; }
    void go_forward() { ++done_; }

private:
    std::deque<Step> steps_;
    std::size_t done_ = 0;
};

} // namespace tutti
