// What server scripts hold handles to: entities, prototypes and callbacks.
#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <utility>

namespace tutti {

struct TypeInfo;

/// Its memory lasts as long as there is a reference to it. Any thread may take or drop one.
class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    /// Null for what scripts have no type for.
    virtual const TypeInfo* type_info() const { return nullptr; }

    void retain() { references_.fetch_add(1, std::memory_order_relaxed); }
    /// Fails if the last reference is gone, for an object whose memory outlasts that.
    bool try_retain() {
        std::uint32_t count = references_.load(std::memory_order_relaxed);
        while (count != 0 && !references_.compare_exchange_weak(count, count + 1, std::memory_order_acquire)) {
        }
        return count != 0;
    }
    void release() {
        if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) dispose();
    }

protected:
    virtual ~Object() = default;
    virtual void dispose() { delete this; }

private:
    std::atomic<std::uint32_t> references_{0};
};

/// One reference to an Object, or null.
template <class T>
class Ref {
public:
    Ref() = default;
    Ref(T* object) : object_(object) {
        if (object_) object_->retain();
    }
    Ref(const Ref& other) : Ref(other.object_) {}
    Ref(Ref&& other) noexcept : object_(other.detach()) {}
    template <std::derived_from<T> U>
    Ref(Ref<U> other) : object_(other.detach()) {}
    Ref& operator=(Ref other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Ref() {
        if (object_) object_->release();
    }

    /// Takes over a reference that was counted already.
    static Ref adopt(T* object) {
        Ref ref;
        ref.object_ = object;
        return ref;
    }
    /// Hands the reference on without dropping it.
    T* detach() { return std::exchange(object_, nullptr); }

    T* get() const { return object_; }
    T* operator->() const { return object_; }
    T& operator*() const { return *object_; }
    explicit operator bool() const { return object_ != nullptr; }
    bool operator==(const Ref&) const = default;

private:
    T* object_ = nullptr;
};

} // namespace tutti
