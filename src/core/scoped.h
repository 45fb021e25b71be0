#pragma once

#include <utility>

namespace tutti {

/// Gives a variable another value until the end of the scope.
template <class T>
class Scoped {
public:
    template <class U>
    Scoped(T& variable, U value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
    ~Scoped() { variable_ = std::move(saved_); }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;

private:
    T& variable_;
    T saved_;
};

} // namespace tutti
