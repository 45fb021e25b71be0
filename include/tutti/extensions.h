// What a host adds to the API of its server's scripts:
//
//     extensions.declare("Event Server Game OnWeather(string kind)");
//     extensions.function("int32 Dice::Roll(int32 sides)", roll);
//     extensions.method("Critter", "bool IsRich()", [](tutti::EntityRef self) { return self.get("Gold") != 0; });
#pragma once

#include <tutti/entity_ref.h>
#include <tutti/native.h>

namespace tutti {

/// Natives run on any worker, several at once. An exception becomes the calling script's. A declaration that is wrong,
/// or that does not agree with its C++ function, is a bake error.
class Extensions {
public:
    struct Native {
        std::string owner; ///< An entity type or "Game"; empty for a global function.
        std::string declaration;
        std::string description;
        Method function; ///< Or a property's getter.
        Method setter;
    };

    /// What may follow `///@` in a script: an enum key, a stored property, an event, an entity type.
    void declare(std::string declaration) { declarations_.push_back(std::move(declaration)); }

    template <class Function>
    void function(std::string signature, Function function, std::string description = {}) {
        natives_.push_back({"", std::move(signature), std::move(description), detail::bind_function(function)});
    }

    /// The function's first parameter is the EntityRef that it is called on, which is alive and covered.
    template <class Function>
    void method(std::string owner, std::string signature, Function function, std::string description = {}) {
        natives_.push_back(
            {std::move(owner), std::move(signature), std::move(description), detail::bind_method(function)});
    }

    /// A property behind functions that are like those of `method`: "float32 Weight". Read-only without a setter.
    template <class Getter, class Setter = std::nullptr_t>
    void property(std::string owner, std::string declaration, Getter getter, Setter setter = nullptr,
                  std::string description = {}) {
        method(std::move(owner), std::move(declaration), getter, std::move(description));
        if constexpr (!std::is_null_pointer_v<Setter>) natives_.back().setter = detail::bind_method(setter);
    }

    /// Runs at shutdown, after the last entity has ended and before the scripts' globals are released.
    void on_exit(std::function<void()> clean_up) { exits_.push_back(std::move(clean_up)); }

    const std::vector<std::function<void()>>& exits() const { return exits_; }
    const std::vector<std::string>& declarations() const { return declarations_; }
    const std::vector<Native>& natives() const { return natives_; }

private:
    std::vector<std::string> declarations_;
    std::vector<Native> natives_;
    std::vector<std::function<void()>> exits_;
};

} // namespace tutti
