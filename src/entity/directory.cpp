#include "entity/directory.h"

namespace tutti {
inline namespace server {

Directory::Directory(const Catalog& catalog) {
    for (const EntityType& type : catalog.entity_types) pools_.emplace_back(type);
}

std::atomic<Directory::Page*>& Directory::page_for(std::int64_t id) {
    std::atomic<Chapter*>& chapter = chapters_->at(id / kIdsInPage / kPagesInChapter);
    if (!chapter.load(std::memory_order_relaxed)) chapter = &all_chapters_.emplace_back();
    return (*chapter)[id / kIdsInPage % kPagesInChapter];
}

void Directory::add(Entity& entity) {
    entity.retain();
    const std::int64_t id = entity.id().value;
    if (id == 0) return;

    const std::scoped_lock lock(writing_);
    std::atomic<Page*>& place = page_for(id);
    if (!place.load(std::memory_order_relaxed)) {
        if (spare_pages_.empty()) spare_pages_.push_back(&all_pages_.emplace_back());
        place.store(spare_pages_.back(), std::memory_order_release);
        spare_pages_.pop_back();
    }
    Page& page = *place;
    page.entities[id % kIdsInPage].store(&entity, std::memory_order_release);
    ++page.count;
}

void Directory::remove(Entity& entity) {
    const auto kept = Ref<Entity>::adopt(&entity);
    const std::int64_t id = entity.id().value;
    if (id == 0) return;

    const std::scoped_lock lock(writing_);
    std::atomic<Page*>& place = page_for(id);
    Page& page = *place;
    page.entities[id % kIdsInPage].store(nullptr, std::memory_order_relaxed);
    if (--page.count > 0) return;
    place.store(nullptr, std::memory_order_relaxed);
    spare_pages_.push_back(&page);
}

Ref<Entity> Directory::find(Ident id) const {
    if (id.value <= 0 || id.value >= kIdsInPage * kPagesInChapter * kChapters) return {};
    const Chapter* chapter = (*chapters_)[id.value / kIdsInPage / kPagesInChapter];
    const Page* page = chapter ? (*chapter)[id.value / kIdsInPage % kPagesInChapter].load() : nullptr;
    Entity* found = page ? page->entities[id.value % kIdsInPage].load() : nullptr;
    if (!found || !found->try_retain()) return {};
    auto entity = Ref<Entity>::adopt(found);
    return entity->id() == id ? std::move(entity) : nullptr;
}

Entities Directory::all() {
    Entities found;
    for (EntityPool& pool : pools_)
        pool.for_each([&](Entity& entity) {
            if (!entity.is_destroyed() && !entity.is(Category::Game)) found.emplace_back(&entity);
        });
    return found;
}

} // namespace server
} // namespace tutti
