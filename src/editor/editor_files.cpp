// The part of Editor that keeps it in step with the disk.
#include "core/folder_watcher.h"
#include "editor/editor.h"

#include <fmt/format.h>

namespace tutti {

void Editor::open(std::string_view scene) {
    require_editing();
    const std::string path = setup_.project.files.resolve(scene);
    std::string text = setup_.project.files.read(path);
    scene_ = std::make_unique<OpenScene>(*world_, path, text);
    on_disk_ = std::move(text);
    saved_ = scene_->text;
    history_ = {};
    is_changed_on_disk_ = false;
    ++stage_number_;
}

bool Editor::has_changed_on_disk() const {
    const ProjectFiles& files = setup_.project.files;
    return !files.exists(file()) || files.read(file()) != on_disk_;
}

void Editor::save(bool overwrite) {
    const auto refuse_to_overwrite = [&] {
        if (!overwrite && has_changed_on_disk())
            throw Refusal(
                fmt::format("{} has changed on disk since it was opened; overwrite it, or open it again", file()));
    };
    refuse_to_overwrite();
    world_->announce_save();
    std::string text = scene_->full_text();
    refuse_to_overwrite(); // Scripts may have taken a while.
    if (text != on_disk_ || (overwrite && has_changed_on_disk())) setup_.project.files.write(file(), text);
    on_disk_ = std::move(text);
    saved_ = scene_->text;
    is_changed_on_disk_ = false;
}

std::string Editor::save_aside() {
    std::string path = ".toast/unsaved/" + file();
    for (int number = 2; setup_.project.files.exists(path); ++number)
        path = fmt::format(".toast/unsaved/{}.{}", file(), number);
    setup_.project.files.write(path, scene_->full_text());
    return path;
}

void Editor::poll_files() {
    if (!watcher_) return;
    const FolderWatcher::News news = watcher_->poll();
    for (const Diagnostic& problem : news.problems) stage().world.journal.report(problem);
    if (news.files.empty()) return;

    // The editor's world follows when the play ends, or each reload would be logged twice.
    if (play_) play_->reload(news.files);
    changed_files_.insert(news.files.begin(), news.files.end());
    if (changed_files_.erase(file()) > 0)
        world_->journal.attempt_file(file(), [&] { must_follow_file_ = is_changed_on_disk_ = has_changed_on_disk(); });
}

void Editor::reload_editor() {
    if (changed_files_.empty()) return;
    const std::set<std::string> files = std::exchange(changed_files_, {});
    history_.forget_swaps();
    if (scene_->reload({files.begin(), files.end()})) ++stage_number_;
}

void Editor::follow_scene_file() {
    if (!is_changed_on_disk_ || !must_follow_file_ || has_unsaved_edits()) return;
    must_follow_file_ = false;
    const std::string path = file();
    world_->journal.forget(path);
    if (world_->journal.attempt_file(path, [&] { open(path); })) world_->journal.note_reloaded(path);
}

} // namespace tutti
