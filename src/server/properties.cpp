#include "server/properties.h"

#include "reflect/declared.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace tutti {
inline namespace server {
namespace {

/// Holds the game lock while a property of `Game` is assigned.
class GameLockIfGame {
public:
    GameLockIfGame(Worker& worker, const Entity& entity) : worker_(entity.is(Category::Game) ? &worker : nullptr) {
        if (worker_) worker_->lock_game();
    }
    ~GameLockIfGame() {
        if (worker_) worker_->unlock_game(1);
    }
    GameLockIfGame(const GameLockIfGame&) = delete;
    GameLockIfGame& operator=(const GameLockIfGame&) = delete;

private:
    Worker* worker_;
};

std::string full_name(const Entity& entity, const Property& property) {
    return entity.type().name() + '.' + property.name;
}

bool is_finite(const Value& value) {
    if (value.kind() == Kind::Number) return std::isfinite(value.number());
    if (value.kind() != Kind::Table) return true;
    const auto is_finite_entry = [](const auto& entry) { return is_finite(entry.first) && is_finite(entry.second); };
    return std::ranges::all_of(value.table().items, is_finite) &&
           std::ranges::all_of(value.table().entries, is_finite_entry);
}

void require_finite(const Entity& entity, const Property& property, const Value& value) {
    if (!is_finite(value))
        throw Error(fmt::format("{} takes no float that is not finite", full_name(entity, property)));
}

/// Unlike `==`, this tells an `any` of 1 from one of 1.0.
bool is_unchanged(Entity& entity, const Property& property, const Value& value) {
    const Value stored = entity.load(property);
    return stored.kind() == value.kind() && stored == value;
}

/// Calls a property's callback with the entity, the property if it asks for that, and the value if there is one.
Ending call(Entry& entry, Callback& callback, Entity& entity, const Property& property, Value* value, Value* result) {
    std::array<Value, 3> arguments;
    const std::size_t wanted = callback.function()->parameters.size();
    std::size_t count = 0;
    if (!entity.is(Category::Game)) arguments[count++] = Ref(&entity);
    if (count + (value ? 1 : 0) < wanted) arguments[count++] = property.index;
    if (value) arguments[count++] = std::move(*value);
    if (!value && !result) return entry.call_and_report(callback, {arguments.data(), count});

    const Ending ending = entry.call(callback, {arguments.data(), count}, result);
    if (value) *value = std::move(arguments[count - 1]);
    return ending;
}

/// Runs a callback whose exception is that of the script that caused it.
void ask(Worker& worker, Callback& callback, Entity& entity, const Property& property, Value* value, Value* result) {
    Entry entry(worker, false);
    if (call(entry, callback, entity, property, value, result) != Ending::Returned)
        throw Error(entry.fault ? entry.fault->text : worker.pulse.describe_abort());
}

/// The signatures that a callback may have, with and without the property among its parameters.
std::array<Method, 2> signatures(const EntityType& type, std::optional<Parameter> last,
                                 std::optional<ValueType> result) {
    std::array<Method, 2> both;
    for (Method& method : both) {
        method = {.name = "F", .result = result};
        if (type.category != Category::Game) method.parameters.push_back({type_of(*type.info)});
        if (&method == &both[1]) method.parameters.push_back({type_of(*type.property_enum)});
        if (last) method.parameters.push_back(*last);
    }
    return both;
}

bool is_one_of(const Callback& handler, std::span<const Method> allowed) {
    return std::ranges::any_of(allowed,
                               [&](const Method& each) { return have_same_signature(*handler.function(), each); });
}

Property& registered_property(const Worker& worker, EntityType& type, std::int32_t index) {
    if (worker.instance.stage != Stage::Modules)
        throw Error("a property's getter and setters are registered during module initialisation only");
    if (index < 1 || static_cast<std::size_t>(index) > type.properties.size())
        throw Error(fmt::format("{} is no property of {}", index, type.name()));
    return type.properties[static_cast<std::size_t>(index) - 1];
}

} // namespace

Value read_property(Worker& worker, Entity& entity, const Property& property) {
    if (!entity.is(Category::Game)) worker.require_covered(entity);
    if (property.is_virtual) {
        if (!property.getter) throw Error(fmt::format("{} is Virtual and has no getter", full_name(entity, property)));
        Value result;
        ask(worker, *property.getter, entity, property, nullptr, &result);
        return result;
    }
    if (!entity.is(Category::Game)) return entity.load(property);
    const std::scoped_lock lock(worker.instance.game_values_lock);
    return entity.load(property);
}

void assign_property(Worker& worker, Entity& entity, const Property& property, Value value) {
    const GameLockIfGame lock(worker, entity);
    worker.require_covered(entity);
    require_finite(entity, property, value);
    if (property.is_virtual && property.transformers.empty())
        throw Error(fmt::format("{} is Virtual and has no setter", full_name(entity, property)));
    if (!property.is_virtual && is_unchanged(entity, property, value)) return;

    const Ref<Entity> alive(&entity);
    for (const Ref<Callback>& transformer : property.transformers) {
        ask(worker, *transformer, entity, property, &value, nullptr);
        require_exists(entity);
    }
    if (property.is_virtual) return;
    if (!property.transformers.empty()) {
        require_finite(entity, property, value);
        if (is_unchanged(entity, property, value)) return;
    }
    if (property.is_positive && value.number() < 1)
        throw Error(fmt::format("{} must be at least 1, not {}", full_name(entity, property), to_string(value)));

    std::unique_lock atomically(worker.instance.game_values_lock, std::defer_lock);
    if (entity.is(Category::Game)) atomically.lock();
    entity.store(property, std::move(value));
    if (atomically) atomically.unlock();
    react_to_change(worker, entity, property);
}

void react_to_change(Worker& worker, Entity& entity, const Property& property) {
    for (const Ref<Callback>& reaction : property.reactions) {
        if (entity.is_destroyed()) return;
        Entry entry(worker);
        call(entry, *reaction, entity, property, nullptr, nullptr);
    }
}

void add_property_setter(Worker& worker, EntityType& type, std::int32_t index, Callback& handler) {
    Property& property = registered_property(worker, type, index);
    const auto transforming = signatures(type, Parameter{.type = type_of(*property.type), .by_reference = true}, {});
    const auto reacting = signatures(type, {}, {});
    const bool transforms = is_one_of(handler, transforming);
    if (!transforms && !is_one_of(handler, reacting))
        throw Error(fmt::format("the signature of {} does not fit {}.{}, whose setter is {} or {}",
                                to_string(*handler.function()), type.name(), property.name, to_string(transforming[0]),
                                to_string(reacting[0])));
    (transforms ? property.transformers : property.reactions).emplace_back(&handler);
    property.has_rules = true;
}

void set_property_getter(Worker& worker, EntityType& type, std::int32_t index, Callback& handler) {
    Property& property = registered_property(worker, type, index);
    const std::string name = type.name() + '.' + property.name;
    if (!property.is_virtual) throw Error(fmt::format("{} is not Virtual, so it takes no getter", name));
    if (property.getter) throw Error(fmt::format("{} already has a getter", name));
    const auto allowed = signatures(type, {}, type_of(*property.type));
    if (!is_one_of(handler, allowed))
        throw Error(fmt::format("the signature of {} does not fit {}, whose getter is {}",
                                to_string(*handler.function()), name, to_string(allowed[0])));
    property.getter = &handler;
}

} // namespace server
} // namespace tutti
