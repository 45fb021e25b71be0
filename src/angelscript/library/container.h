#pragma once

#include "library/element.h"

#include <algorithm>
#include <atomic>
#include <functional>

namespace tutti::as {

/// What arrays and dictionaries share. Any thread may count references to one, and read one that nobody changes.
class Container {
public:
    static constexpr std::size_t kMaxItems = 100'000'000;
    static constexpr std::size_t kMaxBytes = std::size_t{1} << 30;

    /// An empty array or dictionary, with one reference.
    static Container* make(asITypeInfo* type);
    /// Registers a template, `array<class T>`, with all that its instances need to live and die.
    static void declare(asIScriptEngine& engine, const char* declaration, const char* name);

    Container(const Container&) = delete;
    Container& operator=(const Container&) = delete;

    void add_ref() const;
    void release() const;

    /// Returns false if it was frozen already.
    bool freeze() { return !frozen_.exchange(true, std::memory_order_relaxed); }

    using VisitHandle = std::function<void(void* object, int type_id)>;
    /// Leaves out nulls.
    virtual void for_each_handle(const VisitHandle& visit) const = 0;
    /// `other` is of the same type.
    virtual bool equals(const Container& other) const = 0;

protected:
    /// `type` may be null if the contents cannot form a cycle.
    explicit Container(asITypeInfo* type);
    virtual ~Container();

    /// The last step of making one.
    void announce_to_collector();
    /// Null unless the garbage collector looks after it.
    asITypeInfo* collected_type() const { return collected_type_; }

    void require_unfrozen(const char* what) const {
        if (frozen_.load(std::memory_order_relaxed)) refuse_change(what);
    }
    static std::size_t most_items(std::size_t item_size) { return std::min(kMaxItems, kMaxBytes / item_size); }
    static void require_room(const char* what, std::size_t items, std::size_t item_size);
    /// Returns the slot, unless it holds a null handle.
    static const void* non_null(const Element& element, const void* slot);

    /// Empties it, even if it is frozen. That can run scripts, which may change it or let go of it.
    virtual void discard_contents() = 0;

private:
    [[noreturn]] static void refuse_change(const char* what);

    asITypeInfo* collected_type_;
    mutable std::atomic<int> references_ = 1;
    mutable std::atomic<bool> untouched_ = false; ///< Set by the collector, cleared by any change of the count.
    std::atomic<bool> frozen_ = false;
};

struct ReleaseContainer {
    void operator()(const Container* container) const { container->release(); }
};
/// One reference, which an exception does not leak.
template <class T>
using Owned = std::unique_ptr<T, ReleaseContainer>;

} // namespace tutti::as
